// Whether a lagged covariance searches as well as the exact one.

#include <numeric>

#include "bench/benchmarks.h"
#include "optimize/algorithm_entry.h"
#include "support/suite_problems.h"

namespace memeplex {
namespace {

// A cigar of condition 1e6 along the diagonal. Unlike a rotated one, it costs next to nothing.
class DiagonalCigar final : public Objective {
  void evaluate(const Batch& points, Evaluations values) override {
    const auto n = static_cast<double>(points.dimension);
    for (std::size_t i = 0; i < points.count; ++i) {
      const std::span<const double> point = points.point(i);
      const double mean = std::accumulate(point.begin(), point.end(), 0.0) / n;
      values[i] = n * mean * mean;
      for (const double x : point) values[i] += 1e6 * (x - mean) * (x - mean);
    }
  }
};

void compare_with_exact(const std::string& name, const Box& box, Objective& objective, double least,
                        int population, int runs) {
  fmt::print("| {} | {} | {} | {} |", name, box.dimension, population, runs);
  for (const bool exact : {true, false}) {
    const AlgorithmEntry entry =
        read_algorithms(
            parse_yaml(fmt::format("{{name: cmaes, population: {}, exact: {}}}", population, exact),
                       ""))
            .at(0);
    std::vector<std::uint64_t> evaluations;
    for (int seed = 0; seed < runs; ++seed) {
      Run run({entry.algorithm,
               box,
               {Budget::kEvaluations, 10'000'000},
               Key(seed),
               false,
               1,
               {least, 1e-8}},
              objective);
      run.finish();
      evaluations.push_back(run.trace().evaluations / 1000);
    }
    const auto [fewest, most] = std::ranges::minmax(evaluations);
    fmt::print(" {:.0f} ({} to {}) |",
               std::accumulate(evaluations.begin(), evaluations.end(), 0.0) / runs, fewest, most);
  }
  fmt::print("\n");
}

void compare_on_bbob(int function, int population, int runs) {
  const Problem problem = bbob_problem(function, 1, 260);
  compare_with_exact(fmt::format("bbob f{}", function), problem.space.box(),
                     *problem.make(Stop::never()), problem.least(), population, runs);
}

}  // namespace

void bench_large_cmaes() {
  fmt::print("Mean thousands of evaluations to an error of 1e-8\n");
  fmt::print("| | D | Population | Runs | Exact | Lagged |\n");
  DiagonalCigar cigar;
  compare_with_exact("cigar", Box(1000, -3, 5), cigar, 0, 24, 1);
  compare_on_bbob(12, 20, 12);
  for (const int function : {10, 11, 14}) compare_on_bbob(function, 20, 1);
  compare_on_bbob(10, 250, 1);
}

}  // namespace memeplex
