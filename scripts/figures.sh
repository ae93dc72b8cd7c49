#!/bin/sh
# make figures: from results/reference/, rebuilds plots/reference/ and the tables and numbers in
# the docs and the README. .gitignore names the few figures that git keeps.
set -eu
program=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

draw() {
    folder=plots/reference/$1
    shift
    mkdir -p "$folder"
    find "$folder" -type f -delete
    for format in png pdf; do
        "$program" plot -o "$folder" --format $format "$@" >/dev/null
    done
}

for file in results/reference/*.h5 results/reference/*/*.h5; do
    name=${file#results/reference/}
    draw "${name%.h5}" "$file"
    "$program" report "$file" --format markdown >"$folder/report.md"
done
draw machines --kind models --columns 2 results/reference/*.h5 results/reference/h200/*.h5
draw overview --kind overview --kind reuse --columns 2 results/reference/*.h5
"$program" report results/reference/*.h5 --format floats >"$folder/overview.tex"

# What lies between `<!-- report ARGUMENTS -->` or `<!-- list TOPIC -->` and `<!-- end -->` is that
# command's output.
fill_tables() {
    generated=
    while IFS= read -r line; do
        [ "$line" != '<!-- end -->' ] || generated=
        [ -n "$generated" ] || printf '%s\n' "$line"
        case $line in '<!-- report '*)
            generated=1 arguments=${line#<!-- }
            # shellcheck disable=SC2086 # our own words, meant to split
            (cd results/reference && "$program" ${arguments% -->} --format markdown)
            ;;
        '<!-- list '*)
            generated=1 topic=${line#<!-- list }
            "$program" list --of "${topic% -->}"
            ;;
        esac
    done
}

# `<!--KEY-->TEXT<!---->` has the value of that macro as its text. A key starts with its file's
# subfolder, if that has one. The warnings are in the reports that were written above.
for folder in results/reference/ results/reference/*/; do
    "$program" report "$folder"*.h5 --format macros 2>/dev/null |
        sed 's/\\ensuremath{\\mu}/u/; s/\\,/ /; s/\\%/%/' |
        sed -n "s|^\\\\bedefine{|{${folder#results/reference}|p"
done >"$scratch/numbers"
fill_numbers() {
    awk '
    NR == FNR { if (split($0, field, /[{}]/) == 5) value[substr(field[2], 2)] = field[4]; next }
    {
        for (done = ""; match($0, /<!--[^ <>]+-->[^<]*<!---->/); $0 = substr($0, RSTART + RLENGTH)) {
            key = substr($0, RSTART + 4)
            key = substr(key, 1, index(key, "-->") - 1)
            if (!(key in value)) { print "The results have no value " key >"/dev/stderr"; exit 1 }
            done = done substr($0, 1, RSTART - 1) "<!--" key "-->" value[key] "<!---->"
        }
        print done $0
    }' "$scratch/numbers" -
}

for page in README.md docs/*.md; do
    fill_tables <"$page" >"$scratch/tables"
    fill_numbers <"$scratch/tables" >"$scratch/page"
    cat "$scratch/page" >"$page"
done
echo "Rebuilt plots/reference/, and the tables and numbers in docs/ and README.md"
