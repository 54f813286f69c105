#include "base/memory.h"
#include "base/yaml.h"
#include "library/adapters.h"
#include "optimize/algorithm_entry.h"
#include "outside/outside_kinds.h"
#include "problems/posed_objective.h"
#include "simd/processor.h"
#include "stats/indicators.h"
#include "studies/benchmark/record.h"

namespace memeplex {
namespace {

Algorithm algorithm_of(const api::Settings& settings) {
  if (settings.own) {
    auto kind = std::make_shared<FrontKind>(adapt_optimizer(settings.algorithm, settings.own));
    Algorithm algorithm(*kind, {});
    algorithm.front_kind = kind;
    algorithm.own_kind = std::move(kind);
    return algorithm;
  }
  const Setting entry = parse_yaml(settings.algorithm, "algorithm");
  std::vector<AlgorithmEntry> entries = read_algorithms(
      entry, [](const Entry& one) { return read_outside_algorithm(one, fs::current_path()); });
  if (entries.size() != 1) entry.refuse("must be one algorithm; a study compares several");
  return std::move(entries[0].algorithm);
}

void require_room_for(const Algorithm& algorithm, std::size_t dimension) {
  static const double of_node = node_memory();
  const double bytes = algorithm.bytes(dimension);
  if (const double room = std::min(of_node, process_memory_limit()); bytes > room)
    fail("the search needs about {} of memory, and there is {}; lower the population",
         format_size(bytes), format_size(room));
}

}  // namespace

api::Result api::minimize(const BatchFunction& function, const Problem& problem,
                          const Settings& settings) {
  [[maybe_unused]] static const bool chosen = (use_vector_target_from_environment(), true);
  const memeplex::Problem adapted = adapt_problem(std::cref(function), problem);
  const Space& space = adapted.space;
  const Budget budget =
      read_budget(parse_yaml(fmt::format("evaluations: {}", settings.evaluations), "the settings"));
  const Algorithm algorithm =
      algorithm_of(settings).fitted(space.dimension(), budget, problem.objectives);
  require_room_for(algorithm, space.dimension());
  const std::unique_ptr<Objective> objective = adapted.make(Stop::never());
  PosedObjective posed(adapted, *objective);
  Run search({.algorithm = algorithm,
              .box = space.box(),
              .budget = budget,
              .key = adapted.run_key(settings.seed, algorithm.kind->name, "plugin", 0),
              .pause_spacing = UINT64_MAX,
              .domain = adapted.domain()},
             PosedObjective::is_needed(adapted) ? posed : *objective);
  search.finish();

  Trace trace = search.trace();
  if (!trace.point.empty()) space.decode(trace.point, trace.point);
  BenchmarkRun fields;
  if (problem.objectives > 1) add_front(search.front_history(), adapted, fields);
  const auto ended = benchmark_record(trace, adapted, {}, std::move(fields)).as<BenchmarkRun>();
  return {ended.point,    ended.best,          ended.violation,    ended.evaluations,
          ended.failures, search.iterations(), ended.front_points, ended.front};
}

api::Indicators api::indicators(std::span<const double> points,
                                std::span<const double> reference_point,
                                std::span<const double> reference_front) {
  const std::size_t objectives = reference_point.size();
  if (objectives < 2 || objectives > kMostObjectives)
    fail("the reference point has {}; give 2 to {}", counted(objectives, "number"),
         kMostObjectives);
  for (const std::span<const double> numbers : {points, reference_point, reference_front}) {
    if (numbers.size() % objectives != 0)
      fail("{} do not make points of {} objectives", counted(numbers.size(), "number"), objectives);
    if (std::isnan(usable_or_nan(0, numbers)))
      fail("an objective is NaN or beyond 1e150; leave out the points that failed");
  }
  const Hypervolume volume = hypervolume({points, objectives}, reference_point);
  const auto [igd, igd_plus] =
      inverted_distances({points, objectives}, {reference_front, objectives});
  return {volume.volume, volume.standard_error, igd, igd_plus};
}

api::Result api::minimize(const Function& function, const Problem& problem,
                          const Settings& settings) {
  return minimize(over_batches(std::cref(function), problem), problem, settings);
}

}  // namespace memeplex
