#!/bin/sh
# Finds what the given jobs (build, plot, test, lint, fuzz) lack, and installs it: with apt where
# we may be root, or else from conda-forge into .deps/. SETUP=no only lists it; SETUP=yes does not
# ask. Without FFTW, gnuplot and the tests' Python modules, work goes on.
set -eu
cd "$(dirname "$0")/.."
deps=${DEPS:-$PWD/.deps}
described=$deps-pkgconfig
export PATH="$PATH:$deps/bin" PKG_CONFIG_PATH="$deps/lib/pkgconfig:${PKG_CONFIG_PATH:-}:$described"

has() { command -v "$1" >/dev/null; }
library() { has pkg-config && pkg-config --exists "$1"; }
module() {
    "$(scripts/python.sh)" -c 'import importlib.util as u, sys; exit(not all(map(u.find_spec, sys.argv[1:])))' "$@"
}
clang_has() { has clang && echo "$2" | clang "$1" -x c - -o /dev/null; }

# describe NAME HEADER FLAGS: writes a file for pkg-config, for a library that came without one.
describe() {
    rm -f "$described/$1.pc"
    has pkg-config && ! library "$1" || return 0
    # shellcheck disable=SC2086 # a command, and a list of flags
    header=$(echo "#include <$2>" | ${CC:-cc} -M $3 -x c - 2>/dev/null | grep -o "[^ ]*/$2" | head -n 1) &&
        [ -n "$header" ] && ${CC:-cc} -shared -x c /dev/null -o /dev/null $3 2>/dev/null || return 0
    mkdir -p "$described"
    printf '%s\n' "Name: $1" "Description: $1" 'Version: 1' "Cflags: -I${header%/*}" "Libs: $3" \
        >"$described/$1.pc"
}

describe_libraries() {
    # On Fedora and RHEL, plain -lopenblas is the serial build, and this one has POSIX threads.
    describe openblas openblas/cblas.h -lopenblasp
    describe hdf5 hdf5.h "$([ ! -e "$deps/lib/libhdf5.so" ] || echo "-I$deps/include -L$deps/lib ")-lhdf5"
}

# need required|optional "APT PACKAGES" "DNF PACKAGES" "CONDA PACKAGES" TEST...
need() {
    kind=$1 from_apt=$2 from_dnf=$3 from_conda=$4
    shift 4
    "$@" >/dev/null 2>&1 && return
    apt="$apt $from_apt" dnf="$dnf $from_dnf"
    # Python's modules may want another HDF5 than the newest, so they get a folder of their own.
    [ "$1" = module ] && python="$python $from_conda" || conda="$conda $from_conda"
    [ "$kind" = optional ] || blocked=1
}

look() {
    apt='' dnf='' conda='' python='' blocked=''
    for job; do
        case $job in
        build)
            describe_libraries
            need required pkg-config pkgconf-pkg-config pkg-config has pkg-config
            need required libhdf5-dev hdf5-devel hdf5 library hdf5
            need required libyaml-dev libyaml-devel yaml library yaml-0.1
            need required libpcre2-dev pcre2-devel pcre2 library libpcre2-8
            need required zlib1g-dev zlib-devel zlib library zlib
            need required libopenblas-dev openblas-devel openblas library openblas
            need optional libfftw3-dev fftw-devel fftw library 'fftw3 fftw3f'
            ;;
        plot) need optional 'gnuplot-nox fonts-dejavu-core' gnuplot gnuplot has gnuplot ;;
        test)
            need required libcmocka-dev libcmocka-devel cmocka library cmocka
            # One Python must have all three, so they come together.
            together='python3-h5py python3-numpy python3-scipy'
            need required "$together" "$together" 'h5py numpy scipy' module h5py numpy scipy
            need optional python3-pandas python3-pandas pandas module pandas
            need optional python3-tables python3-tables pytables module tables
            ;;
        lint)
            need required clang-format clang-tools-extra clang-format has clang-format
            need required clang-tidy clang-tools-extra clang-tools has clang-tidy
            need required libcmocka-dev libcmocka-devel cmocka library cmocka
            need required 'clang libomp-dev' 'clang libomp-devel' 'clang llvm-openmp' clang_has -E '#include <omp.h>'
            ;;
        fuzz)
            need required 'clang libclang-rt-dev' 'clang compiler-rt' 'clang compiler-rt' \
                clang_has -fsanitize=fuzzer 'int LLVMFuzzerTestOneInput(void) { return 0; }'
            ;;
        esac
    done
}

agreed() {
    echo "breakeven needs packages; installing with: $1" >&2
    [ "${SETUP:-}" != yes ] && [ -t 0 ] || return 0
    printf 'Go on? [Y/n] ' >&2
    read -r answer
    case $answer in '' | [yY]*) ;; *) return 1 ;; esac
}

may_sudo() {
    has sudo && { sudo -n true 2>/dev/null || { [ -t 0 ] && id -nG | grep -qwE 'sudo|admin|wheel'; }; }
}

# shellcheck disable=SC2086 # the lists are meant to split
with_apt() {
    agreed "${1:+$1 }apt-get install$apt" || return 0
    $1 apt-get update -qq -o Acquire::Retries=0 >&2 || true
    $1 env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $apt >/dev/null
}

# conda_command TOOL FOLDER PACKAGES
conda_command() {
    [ -d "$2/conda-meta" ] && verb=install || verb=create
    [ -z "$3" ] || echo "$1 $verb -y -p ./$2 --override-channels -c conda-forge$3"
}

conda_commands() {
    conda_command "$1" .deps "$conda"
    conda_command "$1" .deps-python "$python"
}

with_conda() {
    agreed "$(conda_commands "$1")" || return 0
    conda_commands "$1" | sh -e >/dev/null || return
    echo "To use these outside make: export PATH=\"\$PATH:$deps/bin\"" >&2
}

fetch() {
    if has apt-get && [ "$(id -u)" = 0 ]; then
        with_apt ''
    elif has apt-get && may_sudo; then
        with_apt sudo
    else
        for tool in micromamba mamba conda; do
            has $tool || continue
            with_conda $tool
            return
        done
    fi
}

look "$@"
[ -n "$apt" ] || exit 0
if [ "${SETUP:-}" != no ] && [ "${SETUP:-}" != 0 ]; then
    fetch || echo "That did not work." >&2
    look "$@"
    [ -n "$apt" ] || exit 0
fi
{
    [ -n "$blocked" ] && echo "Packages are missing. Install them with" ||
        echo "Going on without optional packages. To add them, use"
    if has dnf; then echo "    sudo dnf install$dnf"; else echo "    sudo apt-get install$apt"; fi
    echo "or, without root,"
    conda_commands '    micromamba'
} >&2
[ -z "$blocked" ]
