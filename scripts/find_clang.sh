#!/bin/sh
# find_clang.sh CLANG TOOLKIT FOLDER ARCH...: prints, as settings for make, either the flags with
# which that clang builds OpenMP for those cards, or why it cannot. The trial is kept in FOLDER.
set -u
clang=$1 toolkit=$2 folder=$3
shift 3

give_up() {
    echo "WHY_NO_CLANG := $1"
    exit
}

version=$("$clang" -dumpversion 2>/dev/null) && [ "${version%%.*}" -ge 19 ] ||
    give_up "it needs clang 19 or later, which make offload-llvm fetches"
cuda=$("$toolkit/bin/ptxas" --version 2>/dev/null | sed -n 's/.*release \([0-9]*\).*/\1/p')
[ -n "$cuda" ] || give_up "there is no bin/ptxas in $toolkit; set OFFLOAD_CUDA to a CUDA 12 Toolkit"
# CUDA 13 changed the header of its GPU code (LLVM's issue 159088).
knows_cuda_13=21.1.2
[ "$cuda" -lt 13 ] || printf '%s\n' $knows_cuda_13 "$version" | sort -CV ||
    give_up "clang $version's runtime does not recognise what CUDA $cuda's ptxas writes, so the code \
would build and then run on the host or crash; run make offload-llvm, set OFFLOAD_CUDA to a CUDA 12 \
Toolkit, or use clang $knows_cuda_13 or later"

path=$(command -v "$clang")
case $path in /*) ;; *) path=$PWD/$path ;; esac
# With `mandatory`, a region has no code for the host to fall back on.
flags="-fopenmp -fopenmp-offload-mandatory --offload-arch=$(printf 'sm_%s\n' "$@" | paste -sd,)"
flags="$flags -foffload-lto --cuda-path=$(realpath "$toolkit") -Wno-unknown-cuda-version"

trial=$folder/clang-offloads-$(echo "$path $version $flags" | cksum | cut -d' ' -f1)
mkdir -p "$folder"
echo 'int main(void) { _Pragma("omp target") {} }' >"$trial.c" # clang cannot offload from a pipe
# shellcheck disable=SC2086 # a list of flags
[ -e "$trial" ] || "$path" $flags "$trial.c" -o "$trial" 2>"$trial.log" ||
    give_up "$clang failed a trial; make left its messages in $trial.log"

echo "CLANG_PATH := $path"
echo "CLANG_FLAGS := $flags"
echo "CLANG_LIBDIR := $(realpath "$("$path" -print-resource-dir)/../..")"
