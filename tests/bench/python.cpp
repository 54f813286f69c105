#include <cstdlib>

#include "base/error.h"
#include "base/files.h"
#include "bench/benchmarks.h"
#include "support/sandbox.h"

namespace memeplex {

void bench_python() {
  const char* python = std::getenv("MEMEPLEX_PEER_PYTHON");
  if (python == nullptr) fail("MEMEPLEX_PEER_PYTHON must name a Python that has the peers");
  const fs::path package = fs::path(MEMEPLEX_PROGRAM).parent_path() / "python";
  const Outcome outcome =
      Sandbox().execute({"env", "PYTHONPATH=" + package.string(), python, "-B",
                         fs::path(MEMEPLEX_SOURCE) / "tests/bench/python_peers.py"},
                        3600);
  if (outcome.status != 0) fail("{}", outcome.err);
  fmt::print("{}", outcome.out);
}

}  // namespace memeplex
