#!/bin/sh
# make figures: from results/reference/, rebuilds plots/reference/ and the tables and numbers in
# the docs and the README.
set -eu
program=$(realpath "$1")
numbers=$(mktemp)
trap 'rm -f "$numbers" README.md.new' EXIT

draw() {
    folder=plots/reference/$1
    shift
    mkdir -p "$folder"
    find "$folder" -type f -delete
    for format in png pdf; do
        "$program" plot -o "$folder" --format $format "$@" >/dev/null
    done
}

for file in results/reference/*.h5; do
    name=$(basename "$file" .h5)
    mkdir -p "plots/reference/$name"
    [ "$name" = spin ] || draw "$name" "$file" # that one checks the timer, and has one size
    "$program" report "$file" --format markdown >"plots/reference/$name/report.md"
done
# The overview is of the sweeps that are named after their workloads.
set --
for source in src/workloads/*.c; do
    file=results/reference/$(basename "$source" .c).h5
    [ ! -e "$file" ] || set -- "$@" "$file"
done
draw overview --kind overview "$@"
"$program" report "$@" --format floats >plots/reference/overview/overview.tex
draw two_machines results/reference/vendor_cpu_matmul.h5 results/reference/avx2/vendor_cpu_matmul.h5

# Claims are taken from today's sweeps, which may have gained some since they were measured.
print() {
    for word; do
        case $1:$word in
        claims:*/*.h5) set -- "$@" "--sweep=../../experiments/${word%.h5}.yaml" ;;
        claims:*.h5) set -- "$@" "--sweep=../../experiments/paper/${word%.h5}.yaml" ;;
        esac
    done
    # The status of `claims` is 1 if one does not hold, which its table then says.
    "$program" "$@" --format markdown || [ "$1:$?" = claims:1 ]
}

# What lies between `<!-- COMMAND ARGUMENTS -->` and `<!-- end -->` is that command's output.
pages=0
for page in docs/*.md docs/workloads/*.md; do
    grep -Eq '^<!-- (report|claims) ' "$page" || continue
    pages=$((pages + 1)) generated=
    while IFS= read -r line; do
        [ "$line" != '<!-- end -->' ] || generated=
        [ -n "$generated" ] || printf '%s\n' "$line"
        case $line in '<!-- report '* | '<!-- claims '*)
            generated=1 arguments=${line#<!-- }
            # shellcheck disable=SC2086 # our own words, meant to split
            (cd results/reference && print ${arguments% -->})
            ;;
        esac
    done <"$page" >"$page.new"
    mv "$page.new" "$page"
done
[ "$pages" -gt 0 ] || { echo "No page in docs/ has a table to rebuild" >&2; exit 1; }

# In the README, `<!--KEY-->TEXT<!---->` has the value of that macro as its text.
"$program" report results/reference/*.h5 results/reference/shapes/deepbench.h5 --format macros >"$numbers"
awk '
    NR == FNR { if (split($0, part, /[{}]/) == 5 && part[1] == "\\bedefine") value[part[2]] = part[4]; next }
    {
        for (done = ""; match($0, /<!--[^ <>]+-->[^<]*<!---->/); $0 = substr($0, RSTART + RLENGTH)) {
            key = substr($0, RSTART + 4)
            key = substr(key, 1, index(key, "-->") - 1)
            if (!(key in value)) { print "README.md: the results have no value " key >"/dev/stderr"; exit 1 }
            done = done substr($0, 1, RSTART - 1) "<!--" key "-->" value[key] "<!---->"
        }
        print done $0
    }' "$numbers" README.md >README.md.new
mv README.md.new README.md
echo "Rebuilt plots/reference/, the tables in docs/ and the numbers in README.md"
