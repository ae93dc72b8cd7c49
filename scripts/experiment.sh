#!/bin/sh
# make experiment: runs $SWEEP, or every sweep in experiments/, into $RESULTS and $PLOTS, and ends
# with a summary. A sweep with a failed case does not stop the others.
set -u
program=$1
stamp=$(date -u +%Y%m%dT%H%M%SZ)
status=0
trap : INT # the run ends by itself, and the way to go on is printed below

if [ -n "$SWEEP" ]; then set -- "$SWEEP"; else set -- experiments/*.yaml; fi
command -v gnuplot >/dev/null || { echo "No figures: gnuplot is not installed" >&2; PLOTS=; }

for sweep; do
    shift # the sweeps leave the list, and their results join it
    name=$(basename -- "$sweep")
    name=${name%.*}
    file=$RESULTS/$name-$stamp.h5
    "$program" run -o "$file" -- "$sweep" >/dev/null || status=$?
    [ -e "$file.journal" ] && { echo "    $program run $sweep -o $file --resume" >&2; exit 1; }
    [ -e "$file" ] || continue
    set -- "$@" "$file"
    [ -z "$PLOTS" ] || "$program" plot -o "$PLOTS/$name-$stamp" -- "$file" >/dev/null || status=1
done

[ $# -gt 0 ] || exit "$status"
echo
"$program" report --summary -- "$@" || status=1
echo
echo "Results: $RESULTS/*-$stamp.h5; in full with $program report FILE"
[ -z "$PLOTS" ] || echo "Figures: $PLOTS/*-$stamp/"
exit "$status"
