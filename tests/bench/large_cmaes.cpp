// Whether a lagged covariance searches as well as the exact one.

#include "base/text.h"
#include "bench/benchmarks.h"
#include "bench/suite_runs.h"

namespace memeplex {
namespace {

struct LargeCase {
  int function, dimension, population, runs;
};

void compare_with_exact(const LargeCase& one) {
  fmt::print("| f{} | {} | {} |", one.function, one.dimension, one.population);
  for (const bool exact : {true, false}) {
    const Sandbox sandbox;
    sandbox.write("large.yaml",
                  fmt::format("{{runs: {}, dimension: {}, target: 1e-8, budget: {{evaluations: "
                              "1e7}}, problems: {{name: bbob, functions: {}, instances: 1}}, "
                              "algorithms: {{name: cmaes, population: {}, exact: {}}}}}",
                              one.runs, one.dimension, one.function, one.population, exact));
    const Outcome outcome = finish(sandbox, memeplex_on(0) + Words{"run", "large.yaml"});
    double evaluations = 0;
    for (const auto& row : sandbox.rows("large.h5", "runs"))
      evaluations += std::stod(row.at("evaluations"));
    fmt::print(" {:.0f} in {:.1f} s |", evaluations / one.runs, outcome.cpu_seconds / one.runs);
  }
  fmt::print("\n");
}

}  // namespace

void bench_large_cmaes() {
  fmt::print("Mean evaluations and CPU time to an error of 1e-8\n");
  fmt::print("| bbob | D | Population | Exact | Lagged |\n");
  for (const LargeCase& one : {LargeCase{12, 260, 20, 12},
                               {11, 260, 20, 1},
                               {10, 260, 20, 1},
                               {14, 260, 20, 1},
                               {10, 260, 250, 1},
                               {12, 1000, 24, 1}})
    compare_with_exact(one);
}

}  // namespace memeplex
