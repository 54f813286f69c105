#include "studies/benchmark/cost.h"

#include <algorithm>
#include <cmath>

#include "base/clock.h"

namespace memeplex {
namespace {

// A user's program is planned for as if an evaluation took this long.
constexpr double kAssumedSeconds = 1e-3;
// Less work than this between two exchanges is not worth a rank of its own.
constexpr double kLeastShareSeconds = 50e-6;
// About what it takes to move one coordinate, or to send it.
constexpr double kCoordinateSeconds = 1e-9;

double evaluation_seconds(const Problem& problem) {
  return problem.seconds_per_evaluation.value_or(kAssumedSeconds);
}

// With the optimiser's own time, which counts only if it is a user's.
double step_seconds(const Algorithm& algorithm, const Problem& problem) {
  constexpr double kOwnOptimizerSeconds = 10e-6;
  return evaluation_seconds(problem) + (algorithm.own_kind ? kOwnOptimizerSeconds : 0);
}

// Ranks that share one population all make its moves, or send one another its frogs, so they gain
// only where evaluations cost far more than that.
double useful_ranks_per_island(const Shape& shape, const Problem& problem) {
  const double seconds = evaluation_seconds(problem);
  const double by_work = static_cast<double>(shape.most_evaluations) * seconds / kLeastShareSeconds;
  const double by_overhead =
      seconds / (kCoordinateSeconds * static_cast<double>(problem.space.dimension()));
  const auto parts = static_cast<double>(shape.groups > 1 ? shape.groups : shape.population);
  if (!problem.seconds_per_evaluation) return parts;
  return std::max(1.0, std::floor(std::min({by_work, by_overhead / 2, parts})));
}

std::size_t useful_ranks(const Algorithm& algorithm, const Problem& problem, double run_seconds) {
  const Migration& migration = algorithm.migration;
  const auto islands = static_cast<double>(migration.islands);
  double epoch_seconds = run_seconds;
  if (migration.interval > 0) {
    const double evaluations = islands * static_cast<double>(migration.interval) *
                               static_cast<double>(algorithm.shape.most_evaluations);
    epoch_seconds = std::min(run_seconds, evaluations * evaluation_seconds(problem));
  }
  return static_cast<std::size_t>(
      std::clamp(epoch_seconds / kLeastShareSeconds, 1.0,
                 islands * useful_ranks_per_island(algorithm.shape, problem)));
}

// The numbers that a run stores in tables.
double table_numbers(const BenchmarkSettings& settings, const Algorithm& algorithm,
                     double dimension, double evaluations) {
  const Migration& migration = algorithm.migration;
  double numbers = settings.keeps_positions ? evaluations * (1 + dimension) : 0;
  if (settings.keeps_improvements) numbers += 2 * std::min(evaluations, 1e4);
  if (migration.interval > 0) {
    numbers += 4 * static_cast<double>(migration.migrants) * evaluations /
               static_cast<double>(migration.interval) /
               static_cast<double>(algorithm.shape.most_evaluations);
  }
  return numbers;
}

// Its last front, and the objectives of the earlier ones.
double front_numbers(const Algorithm& algorithm, const Problem& problem) {
  constexpr std::size_t kSnapshots = 17;
  if (problem.objectives.empty()) return 0;
  return static_cast<double>(
      algorithm.migration.islands * std::max<std::uint64_t>(100, algorithm.shape.population) *
      (problem.space.dimension() + (kSnapshots + 1) * (1 + problem.objective_count())));
}

// The points that a run usually has out at once.
std::size_t points_at_once(const Algorithm& algorithm) {
  const Shape& shape = algorithm.shape;
  return algorithm.migration.islands * (shape.usual_batch > 0 ? shape.usual_batch
                                        : shape.groups > 1    ? shape.groups
                                                              : shape.population);
}

std::string widening_of(const Algorithm& algorithm) {
  const auto has = [&](const char* option) { return algorithm.options.has(option); };
  const bool waits = has("updating") && algorithm.options.text("updating") == "immediate";
  return fmt::format("the {} of {}",
                     has("parallel")          ? "option parallel"
                     : waits                  ? "population, with updating: deferred,"
                     : has("memeplexes")      ? "memeplexes"
                     : has("complexes")       ? "complexes"
                     : has("last_population") ? "population and last_population"
                                              : "population",
                     algorithm.kind->name);
}

}  // namespace

Workload benchmark_workload(const BenchmarkSettings& settings, const Algorithm& algorithm,
                            const Problem& problem, Budget budget, bool pooled) {
  const auto dimension = static_cast<double>(problem.space.dimension());
  const double evaluations = algorithm.most_evaluations(budget);
  const double seconds = evaluations * step_seconds(algorithm, problem);
  const double history =
      std::min(evaluations / static_cast<double>(algorithm.shape.population), 120.0);
  const double record_bytes =
      sizeof(double) *
      (80 + front_numbers(algorithm, problem) + dimension + history +
       table_numbers(settings, algorithm, dimension, evaluations) +
       (pooled ? evaluations * (dimension + static_cast<double>(problem.further_outputs()) + 6)
               : 0));
  constexpr double kRecordCopies = 6;  // on its way from the trace to the journal
  return {seconds,
          pooled ? points_at_once(algorithm) : useful_ranks(algorithm, problem, seconds),
          algorithm.bytes(problem.space.dimension()) + kRecordCopies * record_bytes,
          record_bytes,
          &algorithm.options.all(),
          std::nullopt,
          pooled,
          widening_of(algorithm)};
}

std::uint64_t evaluations_per_millisecond(const Algorithm& algorithm, const Problem& problem) {
  if (algorithm.own_kind) return 1;  // a user's code may take any time
  return static_cast<std::uint64_t>(std::max(1.0, 1e-3 / evaluation_seconds(problem)));
}

double time_by_trial(RunPlan plan, const Problem& problem, Objective& objective,
                     std::optional<double>& slow_seconds) {
  constexpr double kTrialSeconds = 0.01;
  const Budget budget = plan.budget;
  plan.target = {};  // the estimate is of the whole budget
  const double most = plan.algorithm.most_evaluations(budget);
  if (slow_seconds) return *slow_seconds * most;
  for (std::uint64_t trial = 1;; trial *= 4) {
    plan.budget = {Budget::kEvaluations, std::min(trial, static_cast<std::uint64_t>(most))};
    const Stopwatch timer;
    Run run(plan, objective);
    run.finish();
    const double seconds = timer.seconds();
    const auto done = static_cast<double>(plan.budget.amount);
    const auto iterations = static_cast<double>(run.iterations());
    // A test function's first calls are mostly the setting up of its population.
    const bool settled = !problem.seconds_per_evaluation || iterations > 0;
    if (done < most && (seconds < kTrialSeconds || !settled)) continue;
    if (trial == 1 && most > 1) slow_seconds = seconds;
    // Frog-leaping takes fewer evaluations than it might.
    const bool by_iterations = budget.unit == Budget::kIterations && iterations > 0;
    return seconds * std::min(most / done, by_iterations
                                               ? static_cast<double>(budget.amount) / iterations
                                               : HUGE_VAL);
  }
}

}  // namespace memeplex
