#!/usr/bin/env bash
# Uses the installed memeplex that is on PATH, in an empty folder, as docs/install.md says.
set -euo pipefail

prefix=$(dirname "$(dirname "$(command -v memeplex)")")
experiments=$prefix/share/memeplex/experiments
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect_lines COUNT PATTERN FILE
expect_lines() {
  local found
  found=$(grep -c -- "$2" "$3") || true
  ((found == $1)) || {
    echo "error: $3 has $found lines with \"$2\", not $1" >&2
    exit 1
  }
}

mpirun memeplex run "$experiments/quickstart.yaml"
memeplex report quickstart.h5 --table runs --format csv >runs.csv
expect_lines 100 '^isfla,' runs.csv

mpirun memeplex run "$experiments/porosity.yaml"
memeplex example field
memeplex predict porosity.h5 field/SYNTH-7.las -o predicted
memeplex inspect predicted/SYNTH-7.las --csv >predicted.csv
expect_lines 1 ',POR_PRED,' predicted.csv
expect_lines 321 . predicted.csv

memeplex report porosity.h5 --figures figures >/dev/null
expect_lines 1 '^%PDF' figures/tracks-blind.pdf

# These read files that lie beside them.
memeplex run "$experiments/reducts-five-rows.yaml"
memeplex run "$experiments/own/command.yaml"
memeplex run "$experiments/own/reactor.yaml" --set budget.evaluations=50

PYTHONPATH=$prefix/lib/python3/dist-packages python3 -c 'import memeplex; print(memeplex.load("reactor.h5"))'
expect_lines 1 '^namespace memeplex {' "$prefix/include/memeplex/memeplex.h"
expect_lines 1 '^void memeplex_objective' "$prefix/include/memeplex_plugin.h"
manual=$prefix/share/doc/memeplex
grep -o 'docs/[a-z/-]*\.md' "$manual/README.md" | while read -r page; do
  expect_lines 1 '^# [A-Z]' <(head -n 1 "$manual/$page")
done
