#pragma once

#include "optimize/algorithm_entry.h"
#include "stats/indicators.h"
#include "support/suite_problems.h"

namespace memeplex {

// ZDT or DTLZ in its usual dimension.
inline Problem front_suite_problem(const std::string& name, const std::string& options = "{}") {
  const ProblemKind& kind = *find_named(problem_kinds(), name);
  const Options given(parse_yaml(options, "test.yaml"), kind.options, name);
  return kind.resolve(given, {kind.usual_dimension(given), Key(7), "/"});
}

inline Algorithm fitted_to(const std::string& entry, const Problem& problem, Budget budget) {
  return read_algorithms(parse_yaml(entry, "test.yaml"))[0].algorithm.fitted(
      problem.space.dimension(), budget, problem.objective_count());
}

inline Solutions front_found(const std::string& entry, const Problem& problem,
                             std::uint64_t evaluations, std::uint64_t seed) {
  const Budget budget{Budget::kEvaluations, evaluations};
  const Algorithm algorithm = fitted_to(entry, problem, budget);
  const std::unique_ptr<Objective> objective = problem.make(Stop::never());
  Run run({.algorithm = algorithm,
           .box = problem.space.box(),
           .budget = budget,
           .key = Key(seed),
           .domain = problem.domain()},
          *objective);
  run.finish();
  return run.front_history().front;
}

inline double igd_of(const Solutions& front, const Problem& problem) {
  return inverted_distances(front.rows(), {problem.true_front, front.objectives}).igd;
}

}  // namespace memeplex
