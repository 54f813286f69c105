#!/usr/bin/env bash
# pip.sh PYTHON
# Installs the last commit in two new virtual environments, from a wheel and from a git URL, and uses
# it there. PYTHON has the build's and the package's requirements, so nothing is fetched.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$1" -m pip wheel --quiet --no-build-isolation --no-deps --wheel-dir wheels "git+file://$root"
for source in wheels/memeplex-*.whl "git+file://$root"; do
  rm -rf venv quickstart.h5
  "$1" -m venv --system-site-packages venv
  venv/bin/pip install --quiet --no-build-isolation --no-index "$source"
  mpirun venv/bin/memeplex run venv/share/memeplex/experiments/quickstart.yaml
  venv/bin/python - <<'PYTHON'
import memeplex

assert memeplex.minimize(lambda x: ((x - 1) ** 2).sum(), [(-5, 5)] * 3).fun < 1e-10
assert len(memeplex.load("quickstart.h5").table("runs")) > 100
assert memeplex.run("venv/share/memeplex/experiments/own/can.yaml", fresh=True).table("best").best[0] < 6
PYTHON
done
echo "pip installed memeplex from a wheel and from git, and both work."
