#!/bin/sh
# find_cuda.sh NVCC ARCH...: asks nvcc what it can do for those compute capabilities, and prints
# the answer as variables for mk/gpu.mk. WHY_NO_CUDA is set if it can do nothing.
set -u
nvcc=$1
shift

give_up() {
    echo "WHY_NO_CUDA := $1" | tr -d '$#|"'
    exit
}

# The folders are in nvcc's own settings. Its path says nothing, as it may be a wrapper.
setting() {
    "$nvcc" --dryrun -c -x cu /dev/null 2>&1 | sed -n "s/^#\$ $1=//p" | tail -n 1
}

command -v "$nvcc" >/dev/null || give_up "put the CUDA Toolkit's nvcc in PATH, or set NVCC, and run make"
version=$("$nvcc" --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')
[ "${version%.*}" -ge 12 ] 2>/dev/null || give_up "it needs CUDA 12 or later, and nvcc is ${version:-broken}"

# The stubs only stand in for the real libraries, so they must not be found when a program runs.
folders=$(setting LIBRARIES | grep -o -- '-L[^" ]*' | cut -c 3- | grep -v '/stubs$')
# NVIDIA's HPC SDK has the toolkit in cuda/VERSION, and cuBLAS in math_libs/VERSION beside it.
math=$(realpath -m "$(setting TOP)/../../math_libs/$version")
includes=''
if [ -d "$math" ]; then
    folders="$folders $math/lib64"
    includes="-I$math/include"
fi

# shellcheck disable=SC2086 # no flag, or one
if ! said=$(LC_ALL=C "$nvcc" $includes -E -include cublas_v2.h -x cu /dev/null 2>&1 >/dev/null); then
    case $said in
    *cublas_v2.h*) give_up "nvcc $version finds no cuBLAS; install that part of the toolkit, and run make" ;;
    *'unsupported GNU version'*)
        give_up "g++ is too new for nvcc $version; name an older one, as in NVCC_PREPEND_FLAGS='-ccbin g++-12'" ;;
    *) give_up "nvcc $version does not work (it needs g++): $(echo "$said" | head -n 1)" ;;
    esac
fi

known=$("$nvcc" --list-gpu-arch | sed 's/compute_//' | sort -n)
built='' translated='' too_old=''
for arch in $(printf '%s\n' "$@" | sort -nu); do
    # The driver translates PTX for any later card.
    nearest=$(echo "$known" | awk -v arch="$arch" '$1 <= arch + 0' | tail -n 1)
    [ -n "$nearest" ] || too_old="$too_old $arch"
    [ "${nearest:-$arch}" = "$arch" ] || translated="$translated $arch"
    built="$built${nearest:+ $nearest}"
done
[ -n "$built" ] ||
    give_up "nvcc $version cannot build for compute capability$too_old; that needs an older CUDA Toolkit"

echo "NVCC_VERSION := $version"
echo "CUDA_INCLUDES := $includes"
# shellcheck disable=SC2046,SC2086 # lists of words
{
    echo "CUDA_LIBDIRS :=" $(realpath -eq $folders)
    echo "CUPTI_FOLDERS :=" $(realpath -eq "$(setting TOP)/extras/CUPTI/include" \
        $(setting INCLUDES | grep -o -- '-I[^" ]*' | cut -c 3-))
    echo "BUILT_ARCHS :=" $(printf '%s\n' $built | sort -nu)
}
echo "TRANSLATED_ARCHS :=$translated"
echo "DROPPED_ARCHS :=$too_old"
