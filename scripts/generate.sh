#!/bin/sh
# Writes the C files that make generates.
#
#   generate.sh catalog FILE...   every workload, and the `.info` of every variant
#   generate.sh table FILE...     the variants that one worker links
#   generate.sh build-info        compilers, flags and commit, from BUILT_* in the environment
set -eu

symbol() {
    name=$(basename "${1%.*}")
    case $1 in
    src/workloads/*) echo "be_workload_$name" ;;
    *) echo "be_variant_$(basename "$(dirname "$1")")_$name" ;;
    esac
}

table() {
    type=$1 array=$2
    shift 2
    for file; do echo "extern const $type $(symbol "$file");"; done
    echo "const $type *const ${array}[] = {"
    for file; do echo "    &$(symbol "$file"),"; done
    echo "    NULL};"
}

# The braces after `.info =`, which hold only literals.
info() {
    tr '\n' ' ' <"$1" | sed -n -E 's/.*\.info = *(\{([^"{}]|"[^"]*")*\}).*/\1,/p' | grep . ||
        { echo "$1: no BE_VARIANT with an .info part" >&2; exit 1; }
}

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
catalog)
    echo '#include "model/catalog.h"'
    # shellcheck disable=SC2046 # our own file names, which have no spaces
    table be_workload be_workloads $(printf '%s\n' "$@" | grep ^src/workloads/)
    echo 'const be_variant_info be_catalog[] = {'
    for file; do
        case $file in src/workloads/*) ;; *) info "$file" ;; esac
    done
    echo '    {0}};'
    ;;
table)
    echo '#include "model/variant.h"'
    table be_variant be_linked_variants "$@"
    ;;
build-info)
    echo '#include "run/build_info.h"'
    echo 'const be_build_info be_build = {'
    literal commit "$(commit)"
    literal cc "$BUILT_CC"
    literal cflags "$BUILT_CFLAGS"
    literal nvcc "$([ -z "$BUILT_NVCC_PATH" ] || "$BUILT_NVCC_PATH" --version | grep release)"
    literal nvcc_path "$BUILT_NVCC_PATH"
    literal nvccflags "$BUILT_NVCCFLAGS"
    echo '};'
    ;;
esac
