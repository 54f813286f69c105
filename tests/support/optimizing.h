#pragma once

#include "optimize/algorithm_entry.h"
#include "simd/processor.h"
#include "support/suite_problems.h"
#include "support/testing.h"

namespace memeplex {

using Point = std::vector<double>;
using Function = std::function<double(const Point&)>;

class FunctionObjective final : public Objective {
 public:
  explicit FunctionObjective(Function function) : function_(std::move(function)) {}

  void evaluate(const Batch& points, Evaluations values) override {
    for (std::size_t i = 0; i < points.count; ++i)
      values[i] = function_({points[i], points[i] + points.dimension});
  }

 private:
  Function function_;
};

// Least at (1, 1, ...), with ripples.
inline double bumpy_bowl(const Point& x) {
  double sum = 0;
  for (const double v : x) sum += (v - 1) * (v - 1) + 2 * (1 - std::cos(4 * (v - 1)));
  return sum;
}

inline Algorithm algorithm_from(const std::string& entry) {
  return read_algorithms(yaml(entry)).front().algorithm;
}

// A registered optimiser with a population of 30, and any further options.
inline Algorithm thirty_of(const std::string& name, const std::string& more = "") {
  const auto has = [&](const char* option) {
    return find_named(find_named(optimizer_kinds(), name)->options, option) != nullptr;
  };
  const char* size = has("frogs")       ? "memeplexes: 6, frogs: 5"
                     : has("complexes") ? "complexes: 3, points: 10"
                                        : "population: 30";
  return algorithm_from(fmt::format("{{name: {}, {}, {}}}", name, size, more));
}

inline Budget evaluations(std::uint64_t amount) { return {Budget::kEvaluations, amount}; }

inline Trace optimize(const Algorithm& algorithm, const Box& box, Budget budget,
                      const Function& function, Key key = Key(1)) {
  FunctionObjective objective(function);
  Run run({algorithm, box, budget, key, true}, objective);
  run.finish();
  return run.trace();
}

inline Problem problem_from(const std::string& name, const std::string& options,
                            std::size_t dimension, const std::filesystem::path& folder = "/") {
  return resolved_problem(name, options, {dimension, Key(7), folder});
}

inline double value_at(Objective& objective, const Point& point) {
  Points one(1, point.size());
  std::ranges::copy(point, one[0]);
  double value = 0;
  objective.evaluate(one.batch(), {&value, 1});
  return value;
}

// Calls `action` on each vector target with fused multiply-add, the best one last.
inline void on_fused_targets(const std::function<void()>& action) {
  const std::vector<VectorTarget> targets = vector_targets();
  for (std::size_t i = targets.size(); i-- > 0;) {
    use_vector_target(targets[i].name);
    CAPTURE(targets[i].name);
    if (targets[i].fused) action();
  }
}

}  // namespace memeplex
