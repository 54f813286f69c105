# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds.
#
#   MEMEPLEX_PACKAGES  debian, conda, or system to install nothing. By default Debian's packages if
#                      they are there or may be installed, else conda-forge's.
#   MEMEPLEX_BUILD     the build folder, by default build/ in the checkout

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${MEMEPLEX_BUILD:-$root/build}
python= # that comes with the packages

debian_build=(g++ cmake ninja-build openmpi-bin libopenmpi-dev libboost-dev libboost-mpi-dev
  libboost-serialization-dev libeigen3-dev libhdf5-dev libyaml-cpp-dev libcli11-dev libfmt-dev
  libhwy-dev libmuparser-dev libxxhash-dev libutf8proc-dev libsvm-dev gnuplot-nox fontconfig
  libicu-dev libzip-dev libpugixml-dev libxgboost-dev catch2 librapidcheck-dev python3-dev
  pybind11-dev python3-numpy python3-pandas python3-scipy python3-pytest)
# shellcheck disable=SC2034  # for the scripts that build the benchmarks
debian_peers=(libpagmo-dev libtbb-dev libceres-dev)

die() {
  echo "error: $*" >&2
  exit 1
}

may_install_debian() {
  command -v apt-get >/dev/null && { ((EUID == 0)) || sudo -n true 2>/dev/null; }
}

missing_debian() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      echo "$package"
  done
}

install_debian() {
  local missing as_root=()
  mapfile -t missing < <(missing_debian "$@")
  ((${#missing[@]})) || return 0
  may_install_debian || die "this needs Debian's ${missing[*]}; install them as root"
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

conda_tool() {
  { command -v micromamba mamba conda || true; } | head -n 1 | grep . ||
    die "this needs packages from conda-forge. Put micromamba, mamba or conda on PATH, or load" \
      "the libraries as modules and set MEMEPLEX_PACKAGES=system"
}

# conda_python PREFIX PACKAGE...
# Makes an environment with Python and NumPy, unless it is there.
conda_python() {
  local prefix=$1
  shift
  [[ -x $prefix/bin/python ]] ||
    "$(conda_tool)" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      numpy "$@" >&2
}

use_conda() {
  local prefix=$root/.conda wanted=$root/scripts/environment.yml
  if ! cmp -s "$wanted" "$prefix/environment.yml"; then
    local tool
    tool=$(conda_tool)
    echo "Installing conda-forge's packages into $prefix" >&2
    rm -rf "$prefix"
    "$tool" env create --yes --quiet --prefix "$prefix" --file "$wanted" >&2
    cp "$wanted" "$prefix/environment.yml"
  fi
  export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix CC=$prefix/bin/cc CXX=$prefix/bin/c++
}

# A checkout stays with conda-forge once it has begun with it.
package_source() {
  if [[ ${MEMEPLEX_PACKAGES:-} ]]; then
    echo "$MEMEPLEX_PACKAGES"
  elif [[ ! -d $root/.conda ]] &&
    { [[ -z $(missing_debian "${debian_build[@]}") ]] || may_install_debian; }; then
    echo debian
  else
    echo conda
  fi
}

install_packages() {
  local source
  source=$(package_source)
  case $source in
    debian)
      install_debian "${debian_build[@]}"
      python=/usr/bin/python3
      ;;
    conda)
      use_conda
      python=$root/.conda/bin/python
      ;;
    system) ;;
    *) die "MEMEPLEX_PACKAGES is \"$source\"; use debian, conda or system" ;;
  esac
}

# build_target TARGET [CMAKE_OPTION]...
build_target() {
  local target=$1 generator=()
  shift
  install_packages
  if [[ ! -f $build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  # What CMake remembers of one Python would hide another.
  cmake -S "$root" -B "$build" --log-level=WARNING "${generator[@]}" -U '_Python*' -U 'PYTHON*' \
    ${python:+"-DPython_EXECUTABLE=$python"} "$@" >/dev/null
  cmake --build "$build" --target "$target" --parallel "$(nproc)" >&2
}

if ((EUID == 0)); then
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
fi
