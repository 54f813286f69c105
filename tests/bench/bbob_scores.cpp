#include "bench/bbob_scores.h"

#include <fmt/ranges.h>

#include <numeric>

#include "bench/benchmarks.h"
#include "bench/suite_runs.h"
#include "support/suite_problems.h"

namespace memeplex {
namespace {

// Keeps the least true error within each budget.
class Watched final : public Objective {
 public:
  Watched(const Problem& problem, const Protocol& protocol, Key key)
      : errors(protocol.budgets.size(), HUGE_VAL),
        protocol_(protocol),
        least_(problem.least()),
        objective_(problem.make(Stop::never())),
        random_(key) {}

  void evaluate(const Batch& points, Evaluations values) override {
    objective_->evaluate(points, values);
    for (std::size_t i = 0; i < points.count; ++i) {
      if (protocol_.round == 0 || i % protocol_.round == 0) ++spent_;
      const double error = values[i] - least_;
      if (protocol_.distortion) {
        std::array<double, 2> draws{};
        random_.uniforms({&draws[0], 1});
        random_.normals({&draws[1], 1});
        values[i] = protocol_.distortion(values[i], least_, draws[0], draws[1]);
      }
      for (std::size_t b = 0; b < errors.size() && !values.failed(i); ++b) {
        if (spent_ <= protocol_.budgets[b] * (protocol_.round == 0 ? points.dimension : 1))
          errors[b] = std::min(errors[b], error);
      }
    }
  }

  std::vector<double> errors;

 private:
  const Protocol& protocol_;
  double least_;
  std::unique_ptr<Objective> objective_;
  Random random_;
  std::uint64_t spent_ = 0;
};

double share_of_targets(double error) {
  int reached = 0;
  for (int k = 0; k <= 50; ++k) reached += error <= std::pow(10, 2 - k / 5.0) ? 1 : 0;
  return reached / 51.0;
}

}  // namespace

Algorithm algorithm_named(const std::string& entry) {
  return read_algorithms(parse_yaml(entry, "benchmark")).front().algorithm;
}

Scores bbob_scores(const Protocol& protocol) {
  const Algorithm algorithm = algorithm_named(protocol.algorithm);
  const std::uint64_t budget =
      protocol.budgets.back() * (protocol.round == 0 ? protocol.dimension : protocol.round);
  Scores scores(protocol.budgets.size());
  for (std::uint64_t function = 1; function <= kFunctions; ++function) {
    for (std::uint64_t instance = kFirstInstance; instance < kFirstInstance + kInstances;
         ++instance) {
      const Problem problem = bbob_problem(function, instance, protocol.dimension);
      const Key key = kSeed.with(function).with(instance);
      Watched watched(problem, protocol, key.with("distortion"));
      Run run({algorithm, problem.space.box(), {Budget::kEvaluations, budget}, key}, watched);
      run.advance([&] { return watched.errors.back() <= kSolved; });
      for (std::size_t b = 0; b < scores.size(); ++b)
        scores[b][function - 1] += share_of_targets(watched.errors[b]) / kInstances;
    }
  }
  return scores;
}

std::string means(const Scores& scores, std::size_t first_function) {
  std::vector<double> row;
  for (const auto& one : scores) {
    const auto counted = std::span(one).subspan(first_function - 1);
    row.push_back(std::accumulate(counted.begin(), counted.end(), 0.0) /
                  static_cast<double>(counted.size()));
  }
  return fmt::format("{:.3f}", fmt::join(row, " | "));
}

void bench_cmaes_targets() {
  fmt::print("cmaes on bbob | 100 D | 1,000 D | 10,000 D\n");
  for (const std::size_t dimension : {5, 10, 20})
    fmt::print("D={} | {}\n", dimension,
               means(bbob_scores({"cmaes", dimension, {100, 1000, 10'000}})));
}

}  // namespace memeplex
