#include "base/files.h"
#include "support/testing.h"

namespace memeplex {
namespace {

TEST_CASE("every shipped experiment runs") {
  const Sandbox sandbox;
  int experiments = 0;
  for (const fs::directory_entry& file : fs::directory_iterator(MEMEPLEX_SOURCE "/experiments")) {
    if (file.path().extension() != ".yaml") continue;
    const bool is_benchmark = read_file(file).find("study: benchmark") != std::string::npos;
    const bool reads_file = read_file(file).find("example: true") == std::string::npos;
    const Words shorter = is_benchmark
                              ? Words{"--set", "runs=1", "--set", "budget.evaluations=2000"}
                              : Words{"--set", "repeats=1", "--set", "validation=random"};
    CHECK_SAYS(sandbox.succeed(Words{"run", file.path()} + shorter).out, is_benchmark ? "algorithm"
                                                                         : reads_file
                                                                             ? "method"
                                                                             : "synthetic");
    ++experiments;
  }
  CHECK(experiments >= 5);
}

TEST_CASE("the example objectives reach their known optima") {
  const Sandbox sandbox;
  const auto best = [&](const std::string& name, const Words& options = {}) {
    sandbox.succeed(Words{"run", MEMEPLEX_SOURCE "/experiments/own/" + name + ".yaml"} + options);
    return number_in(sandbox.rows(name + ".h5", "best").at(0).at("best"));
  };
  CHECK(best("expression") == Approx(0.397887));
  CHECK(best("command") < 1e-4);
  // The beads hang at -i (6 - i) / 4, for an energy of half their weight times their heights.
  CHECK(best("plugin", {"--set", "problems.springs.library=" EXAMPLE_PLUGIN}) ==
        Approx(-35.0 / 16));
}

}  // namespace
}  // namespace memeplex
