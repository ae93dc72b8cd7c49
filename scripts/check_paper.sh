#!/bin/sh
# make check-paper: says whether results/reference/, or its $PARTS, is fit to publish. It judges the
# claims of today's sweeps. Those of the part "paper" must hold on both machines, and no other may fail.
set -u
. scripts/parts.sh
program=$1
status=0

object() {
    echo "Not fit to publish: $1." >&2
    status=1
}

# Takes a part, and the name under which its results are published.
judge() {
    part=$1 name=$2
    set --
    for file in "$(folder_of_part results/reference "$name")"/*.h5; do
        rows=$("$program" report "$file" --format csv 2>/dev/null) || object "$file cannot be read"
        if printf '%s\n' "$rows" | grep -Eq '[, ](impossible|large_error)[, ]'; then
            object "$file has an impossible time or a large error"
        fi
        sweep=experiments/$part/$(basename "$file" .h5).yaml
        if grep -qs '^claims:' "$sweep"; then set -- "$@" "$file" "--sweep=$sweep"; fi
    done
    [ $# -gt 0 ] || return 0
    verdicts=$("$program" claims "$@" --format markdown)
    judged=$?
    printf '## %s\n\n%s\n\n' "$name" "$verdicts"
    case $judged:$part:$verdicts in
    1:paper:* | 1:*'| fails |'* | [!01]*) object "some claim of the part \"$name\" does not hold" ;;
    esac
}

for part in $PARTS; do
    if is_published "$part"; then
        judge "$part" "$part"
    else
        printf '## %s\n\nIt has no published results.\n\n' "$part"
        [ "$part" != paper ] || object 'the part "paper" has no results'
    fi
    if [ "$part" = paper ] && is_published h200; then judge paper h200; fi
done
exit "$status"
