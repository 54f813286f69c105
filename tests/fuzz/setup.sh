# shellcheck shell=bash
# Sourced by scripts/sanitize and scripts/fuzz, which share one build with Debian's Clang.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/setup.sh"
build=$build-sanitize
export UBSAN_OPTIONS=print_stacktrace=1

# build_sanitized TARGET
build_sanitized() {
  local flags=(-O1 -gline-tables-only -fno-omit-frame-pointer "-fsanitize=address,undefined"
    -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  # Instrumented kernels for narrow vectors take minutes each, so only this processor's are built.
  flags+=(-DHWY_COMPILE_ONLY_STATIC)
  if grep -qw avx512vl /proc/cpuinfo; then
    flags+=(-DHWY_BASELINE_TARGETS=HWY_AVX3)
  elif grep -qw avx2 /proc/cpuinfo; then
    flags+=(-DHWY_BASELINE_TARGETS=HWY_AVX2)
  fi
  install_debian clang libclang-rt-dev llvm
  CC=clang CXX=clang++ build_target "$1" -DCMAKE_BUILD_TYPE=Sanitize \
    -DCMAKE_CXX_FLAGS="${flags[*]}" -DCMAKE_UNITY_BUILD=ON -DMEMEPLEX_TESTS=ON -DMEMEPLEX_FUZZ=ON
}
