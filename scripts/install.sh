#!/bin/sh
# install.sh BUILD | --remove: make install and make uninstall, under $DESTDIR$PREFIX.
set -eu
root=${DESTDIR:-}$PREFIX

if [ "$1" = --remove ]; then
    cd "$root"
    rm -rf libexec/breakeven share/breakeven share/doc/breakeven
    rm -f bin/breakeven lib/libbreakeven.a lib/pkgconfig/breakeven.pc share/man/man1/breakeven.1 \
        include/breakeven.h include/breakeven_cpu.h include/breakeven_workload.h include/breakeven_variant.h
    exit
fi

build=$1
umask 022
rm -rf "$root/libexec/breakeven" "$root/share/breakeven" # an earlier build may have had more
install -D -t "$root/bin" "$build/bin/breakeven"
mkdir -p "$root/libexec"
cp -R "$build/libexec/breakeven" "$root/libexec"
chmod -R a+rX "$root/libexec/breakeven"
install -D -m 644 -t "$root/include" include/*.h
install -D -m 644 -t "$root/lib" "$build/lib/libbreakeven.a"
install -D -m 644 -t "$root/share/man/man1" "$build/generated/breakeven.1"
install -D -m 644 -t "$root/share/doc/breakeven" README.md CHANGELOG.md LICENSE
mkdir -p "$root/share/breakeven" "$root/lib/pkgconfig"
rm -rf "$root/share/doc/breakeven/docs" "$root/share/doc/breakeven/plots"
cp -R docs "$root/share/doc/breakeven"
grep -oh 'plots/reference/[a-z_/-]*\.png' README.md docs/*.md | sort -u |
    xargs cp --parents -t "$root/share/doc/breakeven"
cp -R experiments examples kernels baselines "$root/share/breakeven"

# The paths follow the file, so the installation can be moved.
cat >"$root/lib/pkgconfig/breakeven.pc" <<PC
prefix=\${pcfiledir}/../..

Name: breakeven
Description: Buffers, a profiler and error checks for C, C++ and CUDA
Version: $VERSION
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -lbreakeven $LIBS
PC

for folder in .deps .deps-llvm; do
    [ ! -d $folder ] || echo "The program uses the libraries in $PWD/$folder; keep that folder." >&2
done
