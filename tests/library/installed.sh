#!/usr/bin/env bash
# installed.sh CMAKE BUILD [PYTHON]
# Installs the build, and uses it from outside: the example of the library, and the Python package.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$1" --install "$2" --prefix prefix >/dev/null
"$1" -S prefix/share/memeplex/experiments/library -B build -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
"$1" --build build >/dev/null
build/example | tee /dev/stderr | grep -c '^minimize: .* at 1 1$'

if [[ ${3:-} ]]; then
  PYTHONPATH=prefix/lib/python3/dist-packages "$3" -c '
import memeplex
study = {"budget": {"evaluations": 100}, "problems": "sphere"}
assert memeplex.run(study).table("runs").evaluations[0] == 100'
fi
