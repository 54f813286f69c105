# shellcheck shell=bash
# Sourced by the cluster tests, whose one argument is the build folder.

build=$(cd "$1" && pwd)
memeplex=$build/memeplex
plugin=$build/tests/support/libtest_plugin.so
scratch=$(mktemp -d)
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# write_study FILE RUNS EVALUATIONS
write_study() {
  cat >"$1" <<YAML
runs: $2
budget: {evaluations: $3}
problems: {name: plugin, library: $plugin, dimension: 6, bounds: [-5, 5]}
algorithms:
  - {name: isfla, memeplexes: 6, frogs: 5}
  - {name: pso, population: 12, islands: {count: 5, topology: random, interval: 3, migrants: 2}}
YAML
}

tables() {
  local table
  for table in summary runs points history migrations; do
    "$memeplex" report "$1" --table "$table" --format csv
  done
}

# expect_same TITLE A.h5 B.h5
expect_same() {
  tables "$2" >"$scratch/expected.csv"
  tables "$3" >"$scratch/found.csv"
  cmp "$scratch/expected.csv" "$scratch/found.csv"
  echo "ok: $1"
}
