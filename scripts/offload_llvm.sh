#!/bin/sh
# Unpacks clang 19 and CUDA 12's device tools into .deps-llvm/, where make finds them. It needs no
# root and installs nothing, as libomp-19-dev would displace the system's other versions.
set -eu
cd "$(dirname "$0")/.."
top=$PWD/.deps-llvm

conda=$(command -v micromamba || command -v mamba || command -v conda) || conda=''
if [ -z "$conda" ] || ! apt-cache show clang-19 >/dev/null 2>&1; then
    echo "This needs apt with the package clang-19 (try apt-get update), and micromamba, mamba or" \
        "conda. docs/install.md says how to use a clang of your own instead." >&2
    exit 1
fi

rm -rf "$top"
mkdir -p "$top/packages"
(cd "$top/packages" && apt-get download -qq clang-19 clang-tools-19 libclang-common-19-dev \
    libclang-cpp19 libllvm19 libomp-19-dev libomp5-19 libz3-4 lld-19 llvm-19-linker-tools)
for package in "$top"/packages/*.deb; do dpkg -x "$package" "$top"; done
rm -r "$top/packages"
# LLVM's programs and libraries look for each other in this one folder.
llvm=$top/usr/lib/llvm-19
for library in "$top"/usr/lib/*-linux-gnu/libLLVM.so.* "$top"/usr/lib/*-linux-gnu/libz3.so.*; do
    ln -sfr "$library" "$llvm/lib/"
done

"$conda" create -q -y -p "$top/cuda" --override-channels -c conda-forge --no-deps \
    cuda-nvcc-tools=12.4 cuda-nvvm-tools=12.4 cuda-nvvm-impl=12.4 >/dev/null
# clang takes a folder for a toolkit only if it has these, and reads the version from the header.
mkdir -p "$top/cuda/include" "$top/cuda/lib64"
echo '#define CUDA_VERSION 12040' >"$top/cuda/include/cuda.h"

ln -sr "$llvm/bin" "$top/bin"
"$top/bin/clang" --version | head -n 1
echo "It is in .deps-llvm/. Now run make."
