// tests/store/format-1 holds a study as format 1 stored it: finished runs in the HDF5 file and in a
// journal, and the state of a begun run of each optimiser. Every later version must open it whole.
// Never make it again; add a folder for each new format.

#include "core/files.h"
#include "support/testing.h"

namespace memeplex {
namespace {

TEST_CASE("results and checkpoints of format 1 open and go on") {
  const Sandbox sandbox;
  fs::copy(MEMEPLEX_SOURCE "/tests/store/format-1", sandbox.path(), fs::copy_options::recursive);
  CHECK(sandbox.csv("study.h5", "runs") == sandbox.read("saved-runs.csv"));

  const Outcome resumed = sandbox.succeed({"run", "study.yaml"});
  CHECK(occurrences(resumed.err, "warning") == 0);
  CHECK(sandbox.csv("study.h5", "runs") == sandbox.read("finished-runs.csv"));
}

}  // namespace
}  // namespace memeplex
