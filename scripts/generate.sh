#!/bin/sh
# Writes the C files that make generates.
#
#   generate.sh workloads NAME...            a table of the workloads, in both types
#   generate.sh variants WORKLOAD/NAME...    a table of the variants
#   generate.sh build-info                   compilers, flags and commit, from BUILT_* variables
set -eu

literal() {
    printf '    .%s = "%s",\n' "$1" "$(printf %s "$2" | sed 's/[\\"?]/\\&/g')"
}

commit() {
    { [ -e .git ] && git describe --always --long --dirty --abbrev=12 2>/dev/null; } ||
        grep -v Format .commit | cut -c 1-12 # git archive fills it in
}

what=$1
shift
case $what in
workloads)
    echo '#include "model/catalog.h"'
    for name; do echo "extern const be_workload be_workload_${name}_float, be_workload_${name}_double;"; done
    echo 'const be_workload *const be_builtin_workloads[][BE_REAL_COUNT] = {'
    for name; do echo "    {&be_workload_${name}_float, &be_workload_${name}_double},"; done
    echo '    {NULL, NULL}};'
    ;;
variants)
    echo '#include "model/catalog.h"'
    for id; do echo "extern const be_variant be_variant_${id%/*}_${id#*/};"; done
    echo 'const be_builtin be_builtin_variants[] = {'
    for id; do echo "    {\"$id\", &be_variant_${id%/*}_${id#*/}},"; done
    echo '    {NULL, NULL}};'
    ;;
build-info)
    echo '#include "support/build_info.h"'
    echo 'const be_build_info be_build = {'
    literal commit "$(commit)"
    literal cc "$BUILT_CC"
    literal cflags "$BUILT_CFLAGS"
    literal nvcc "$([ -z "$BUILT_NVCC_PATH" ] || "$BUILT_NVCC_PATH" --version | grep release)"
    literal nvcc_path "$BUILT_NVCC_PATH"
    literal nvccflags "$BUILT_NVCCFLAGS"
    literal cuda_paths "$BUILT_CUDA_PATHS"
    literal library_paths "$BUILT_LIBRARY_PATHS"
    literal offload_gcc "$BUILT_OFFLOAD_GCC"
    literal offload_flags "$BUILT_OFFLOAD_FLAGS"
    literal clang_path "$BUILT_CLANG_PATH"
    literal clang_flags "$BUILT_CLANG_FLAGS"
    echo '};'
    ;;
esac
