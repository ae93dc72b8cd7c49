#!/bin/sh
# make experiment: runs $SWEEP, or every sweep in experiments/, into a new folder in $RESULTS, and
# ends with the main finding and a page. A sweep with a failed case does not stop the others.
#
#   experiment.sh PROGRAM [WORKLOAD...]     runs them; given workloads, only the sweeps of those
#   experiment.sh --workloads WORKLOAD...   prints those of the workloads that the sweeps name
set -u
program=$1
shift
workloads=$(printf '%s\n' "$@")
if [ -n "$SWEEP" ]; then set -- "$SWEEP"; else set -- experiments/*.yaml; fi

# There is no program yet to read the files, so any word counts, in any spelling that it accepts.
workloads_in() {
    sed 's/\(^\| \)#.*//' -- "$@" | tr -d '\000' | tr 'A-Z-' 'a-z_' |
        grep -aowF -e "$workloads" | sort -u
}

if [ "$program" = --workloads ]; then
    workloads_in "$@" 2>/dev/null | tr '\n' ' '
    exit
fi

folder=${RESUME:-$RESULTS/$(date -u +%Y%m%dT%H%M%SZ)}
folder=${folder%/}
[ -z "${RESUME:-}" ] || [ -d "$folder" ] || { echo "RESUME: there is no folder $folder" >&2; exit 2; }
status=0
trap : INT # the run ends by itself, and the way to go on is printed below

for sweep; do
    shift
    [ -n "$SWEEP" ] || [ -z "$workloads" ] || [ -n "$(workloads_in "$sweep")" ] || continue
    set -- "$@" "$sweep"
done
[ $# -gt 0 ] || exit 0

"$program" run -o "$folder/" ${RESUME:+--resume} -- "$@" >/dev/null || status=$?
for journal in "$folder"/*.journal; do
    [ -e "$journal" ] || continue
    echo "Here that is: make experiment ${SWEEP:+SWEEP=\"$SWEEP\" }RESUME=\"$folder\"" >&2
    exit 1
done
set -- "$folder"/*.h5
[ -e "$1" ] || exit "$status"

if command -v gnuplot >/dev/null; then
    # The page has the warnings, so plot's are shown only if it fails.
    for file; do
        messages=$("$program" plot -o "$folder/plots/$(basename -- "$file" .h5)" -- "$file" 2>&1 >/dev/null) ||
            { printf '%s\n' "$messages" >&2; status=1; }
    done
    [ $# -eq 1 ] || "$program" plot --kind overview --kind reuse -o "$folder/plots" -- "$@" >/dev/null 2>&1 || status=1
else
    echo "There are no figures, as gnuplot is not installed." >&2
fi
"$program" report --format html -- "$@" >"$folder/index.html" || exit

echo
if [ $# -gt 1 ]; then section=headline; else section=findings; fi
"$program" report --section $section -- "$@" || status=1
printf '\nOpen %s in a browser. The results and the figures are beside it.\n' "$folder/index.html"
exit "$status"
