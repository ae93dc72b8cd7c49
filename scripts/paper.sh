#!/bin/sh
# make paper: measures the reference sweeps into results/reference/. A part's old results stay until
# all of its new ones are there, and a run that was interrupted goes on where it stopped.
set -eu
. scripts/parts.sh
program=$1
fresh=results/paper-in-progress

for part in $PARTS; do
    published=$(folder_of_part results/reference "$part")
    "$program" run "experiments/$part"/*.yaml --require-gpu --resume -o "$fresh/$part/" || {
        echo "The published results of \"$part\" are unchanged. To start it afresh, remove $fresh/$part/." >&2
        exit 1
    }
    mkdir -p "$published"
    cp "$fresh/$part"/*.h5 "$published/"
done
# Until now, the finished parts told a resumed run that they need not be measured again.
for part in $PARTS; do
    rm -r "${fresh:?}/$part"
done
rmdir --ignore-fail-on-non-empty "$fresh"
