#!/bin/bash
# make test-toolchains: builds and tests with the compilers that other machines have. Each comes
# from conda-forge into $BUILD/toolchains/, and is kept for the next time. Settings that make was
# given, such as ONLY and WORKLOADS, reach each build.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$(realpath -m "$BUILD/toolchains")
export MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$root/downloads}

# fetch NAME PACKAGE...
fetch() {
    local folder=$root/$1
    shift
    [ "$(cat "$folder/packages" 2>/dev/null)" != "$*" ] || return 0
    rm -rf "$folder"
    micromamba create -y --log-level error -p "$folder" --override-channels -c conda-forge "$@" >/dev/null
    echo "$*" >"$folder/packages"
}

# offer "NAME..." COMMAND...: puts the command in PATH under those names, so that the tests compile
# their own code with it too.
offer() {
    local name
    for name in $1; do
        printf '#!/bin/sh\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$tools/$name"
        chmod +x "$tools/$name"
    done
}

build() {
    make BUILD="$root/$toolchain/build" WERROR=1 "$@"
}

# with_libraries PLATFORM PACKAGE...: HDF5 and the others come from conda-forge, as they do for a
# user without root, and none from this machine.
with_libraries() {
    fetch "libraries-$1" --platform "$@" hdf5 yaml pcre2 zlib openblas
    export PKG_CONFIG_LIBDIR=$root/libraries-$1/lib/pkgconfig
    libraries=DEPS=$root/libraries-$1
}

test_cuda() {
    local from=$root/nvcc-$1/bin
    fetch "nvcc-$1" "cuda-version=$1" cuda-nvcc libcublas-dev gxx_linux-64=12 sysroot_linux-64=2.28
    offer nvcc "$from/nvcc" -ccbin "$from/x86_64-conda-linux-gnu-g++"
    build CUDA=1 NVCC="$tools/nvcc" test
}

# The compiler and the C library of RHEL 8, and the linker of Ubuntu 20.04.
test_old_gcc() {
    local from=$root/gcc-8.5/bin/x86_64-conda-linux-gnu
    fetch gcc-8.5 gcc_impl_linux-64=8.5 gxx_impl_linux-64=8.5 sysroot_linux-64=2.28
    fetch ld-2.34 binutils_impl_linux-64=2.34
    # Not in PATH, where this machine's own compilers would find it too.
    mkdir -p "$tools/linker"
    ln -sf "$root/ld-2.34/bin/x86_64-conda-linux-gnu-ld" "$tools/linker/ld"
    offer 'cc gcc' "$from-gcc" -B "$tools/linker"
    offer 'c++ g++' "$from-g++" -B "$tools/linker"
    cc -Wl,--version 2>&1 | grep 'GNU ld.* 2\.34' >/dev/null
    with_libraries linux-64 cmocka
    build CUDA=0 "$libraries" test
}

# longest_run_of OBJDUMP PATTERN: how many such instructions the code for the CPU's FP32 ceiling has
# in a row, with no move between them.
longest_run_of() {
    "$1" -d --no-show-raw-insn "$root/$toolchain/build/obj/src/worker/backends/openmp/ceilings.o" |
        awk -v wanted="$2" '$0 ~ wanted { run++ } /mov/ || /\t(j|b\.)/ { run = 0 }
            run > longest { longest = run } END { print longest + 0 }'
}

test_clang() {
    fetch clang-21 clang=21 clangxx=21 llvm-openmp
    offer clang "$root/clang-21/bin/clang" -Wno-unused-command-line-argument
    with_libraries linux-64 cmocka
    build CUDA=0 "$libraries" CC=clang ARCH_FLAGS=-march=skylake-avx512 \
        "$root/$toolchain/build/obj/src/worker/backends/openmp/ceilings.o"
    test "$(longest_run_of objdump 'vfmadd.*zmm')" -ge 12
    build CUDA=0 "$libraries" CC=clang test
}

test_aarch64() {
    local from=$root/gcc-aarch64/bin/aarch64-conda-linux-gnu qemu=$root/gcc-aarch64/bin/qemu-execve-aarch64
    fetch gcc-aarch64 gcc_linux-aarch64=14 gxx_linux-aarch64=14 qemu-execve-aarch64
    with_libraries linux-aarch64
    export QEMU_LD_PREFIX=$root/gcc-aarch64/aarch64-conda-linux-gnu/sysroot QEMU_EXECVE=$qemu
    export QEMU_CPU=neoverse-n1 QEMU_SET_ENV=LD_LIBRARY_PATH=$root/libraries-linux-aarch64/lib
    build CUDA=0 "$libraries" CC="$from-gcc" AR="$from-ar" ARCH_FLAGS=-mcpu=neoverse-n1 EMULATOR="$qemu"
    test "$(longest_run_of "$from-objdump" fmla)" -ge 24
    offer breakeven "$qemu" "$root/$toolchain/build/bin/breakeven"
    BUILD=$root/$toolchain/build BREAKEVEN=$tools/breakeven SMALL=1 ONLY=test_cpu_variants \
        "$(scripts/python.sh)" -B tests/e2e/main.py
}

# In a process of its own, as `set -e` does not hold inside a function whose status is tested.
if [ "${1:-}" = --one ]; then
    toolchain=$2
    tools=$root/$toolchain/bin
    mkdir -p "$tools"
    PATH=$tools:$PATH
    case $toolchain in
    cuda-12.*) test_cuda "${toolchain#cuda-}" ;;
    old-gcc) test_old_gcc ;;
    clang) test_clang ;;
    aarch64) test_aarch64 ;;
    *) echo "There is no toolchain $toolchain" >&2 && exit 2 ;;
    esac
    exit
fi

command -v micromamba >/dev/null || { echo "The toolchains are fetched with micromamba; install it" >&2; exit 1; }
[ $# -gt 0 ] || set -- cuda-12.0 cuda-12.9 old-gcc clang aarch64
failed=()
for toolchain; do
    echo "== $toolchain"
    tests/toolchains.sh --one "$toolchain" || failed+=("$toolchain")
done
echo "toolchains: $(($# - ${#failed[@]})) passed, ${#failed[@]} failed${failed[0]:+: ${failed[*]}}"
[ ${#failed[@]} = 0 ]
