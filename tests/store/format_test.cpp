// tests/store/format-1 holds studies as format 1 stored them: finished runs in the HDF5 file and in
// a journal, the state of a begun run of each optimiser, and models of synthetic wells. Every later
// version must open them whole. Never make them again; add a folder for each new format.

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

TEST_CASE("models of format 1 open and predict") {
  const Sandbox sandbox;
  fs::copy(MEMEPLEX_SOURCE "/tests/store/format-1", sandbox.path(), fs::copy_options::recursive);
  CHECK(sandbox.csv("models.h5", "scores") == sandbox.read("scores.csv"));
  std::string predicted;
  for (const char* model : {"isfla-bp", "mlp-ga", "melm-pso", "ridge", "density"}) {
    sandbox.succeed({"predict", "models.h5", "well.csv", "-o", "out", "--fresh", "--model", model});
    predicted += sandbox.read("out/well.csv");
  }
  CHECK(predicted == sandbox.read("predicted.txt"));
  CHECK_SAYS(sandbox.succeed({"run", "models.yaml"}).err, "nothing new to run");
}

}  // namespace
}  // namespace memeplex
