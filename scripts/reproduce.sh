#!/bin/sh
# make reproduce: measures the reference sweeps that make claims, or $SWEEP, into $RESULTS/reproduced/,
# and sets each claim's result beside the published one. An interrupted run goes on where it stopped.
set -u
. scripts/parts.sh
program=$1
reproduced=$RESULTS/reproduced

# Runs the command that follows a list of parts, with their sweeps as its last arguments.
with_sweeps() {
    parts=$1
    shift
    if [ -n "$SWEEP" ]; then
        set -- "$@" "$SWEEP"
    else
        for each in $parts; do
            # shellcheck disable=SC2046 # our own files, whose names have no spaces
            set -- "$@" $(grep -l '^claims:' "experiments/$each"/*.yaml)
        done
    fi
    "$@"
}

# A failed case shows among the claims. Anything else leaves nothing to judge.
reproduce() {
    folder=$(folder_of_part "$reproduced" "$part")
    published=$(folder_of_part results/reference "$part") beside=
    "$program" run --resume -o "$folder/" -- "$@" >/dev/null
    [ $? -le 1 ] || exit 2
    for sweep; do
        shift
        name=$(basename -- "$sweep")
        file=$folder/${name%.*}.h5
        [ -e "$file" ] && [ ! -e "$file.journal" ] || exit 1
        [ ! -e "$published/${name%.*}.h5" ] || beside=--published=$published
        set -- "$@" "$file"
    done
    echo
    "$program" claims ${beside:+"$beside"} -- "$@"
}

if [ -n "$SWEEP" ]; then
    part=$(basename -- "$(dirname -- "$SWEEP")")
    is_part "$part" && PARTS=$part || PARTS=paper
fi
preview=$(with_sweeps "$PARTS" "$program" run --dry-run --) || exit
echo "Expected time: ${preview##*: }. To start afresh, remove $reproduced/."
[ -n "$SWEEP" ] || echo "The parts are: $PARTS. To run fewer, name them, as in: make reproduce PARTS=paper"

status=0
for part in $PARTS; do
    with_sweeps "$part" reproduce || status=$?
done
exit "$status"
