#include "studies/benchmark/record.h"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "studies/benchmark/point_tables.h"

namespace memeplex {
namespace {

std::vector<double> best_at(std::span<const std::uint64_t> checkpoints, const Trace& trace,
                            const Problem& problem) {
  std::vector<double> history;
  history.reserve(checkpoints.size());
  auto next = trace.improvements.begin();
  double best = NAN;
  for (const std::uint64_t checkpoint : checkpoints) {
    for (; next != trace.improvements.end() && next->evaluation <= checkpoint; ++next) {
      best = users_value(next->value, problem);
    }
    history.push_back(best);
  }
  return history;
}

std::vector<std::uint64_t> first_hits(std::span<const double> targets, const Trace& trace,
                                      double least) {
  std::vector<std::uint64_t> hits;
  for (const auto& [evaluation, value] : trace.improvements) {
    while (hits.size() < targets.size() &&
           TargetError{least, targets[hits.size()]}.is_met_by(value)) {
      hits.push_back(evaluation);
    }
  }
  return hits;
}

double sign_of_goal(const NamedObjective& objective) { return objective.maximize ? -1 : 1; }

void check_front(const Series& series, const RecordCheck& run) {
  const std::size_t objectives = objective_count(series);
  const std::size_t points = run.size(&BenchmarkRun::front) / objectives;
  run.require_length(&BenchmarkRun::front, run.size(&BenchmarkRun::front) % objectives == 0);
  run.require_length(
      &BenchmarkRun::front_points,
      run.size(&BenchmarkRun::front_points) == points * series.facts[&BenchmarkSeries::dimension]);
  run.require_length(&BenchmarkRun::front_history,
                     run.size(&BenchmarkRun::front_history) % (1 + objectives) == 0);
  run.require_within(&BenchmarkRun::front, 0, -1e150, 1e150);
  run.require_within(&BenchmarkRun::front_history, 0, -1e150, 1e150);
  const std::span<const double> history = run.record()[&BenchmarkRun::front_history];
  for (std::size_t i = 0; i < history.size(); i += 1 + objectives) {
    if (history[i] < 0 || history[i] > 0x1p63)
      fail("/runs/front_history holds {}, which is no count of evaluations", history[i]);
  }
}

}  // namespace

bool is_design(const Problem& problem) {
  return !problem.users_own && problem.member.function == 0 && !problem.space.description().empty();
}

bool is_design(const Series& series) {
  return !series.facts[&BenchmarkSeries::users_own] &&
         series.facts[&BenchmarkSeries::function] == 0 &&
         !series.facts[&BenchmarkSeries::variables].empty();
}

StoredLayout benchmark_layout() {
  return {{"algorithm", "problem"}, &schema_of<BenchmarkSeries>(), &schema_of<BenchmarkRun>()};
}

void check_benchmark(const ResultsCheck& check) {
  for (const Series& series : check.manifest().series) {
    const RecordCheck facts = check.facts(series);
    facts.require_within(&BenchmarkSeries::dimension, 0, 1, kMostDimensions);
    const std::size_t known = facts.size(&BenchmarkSeries::optimum_point);
    facts.require_length(&BenchmarkSeries::optimum_point,
                         known == 0 || known == series.facts[&BenchmarkSeries::dimension]);
    facts.require_length(
        &BenchmarkSeries::variables,
        facts.size(&BenchmarkSeries::variables) == 0 ||
            space_of(series).dimension() == series.facts[&BenchmarkSeries::dimension]);
    facts.require_length(&BenchmarkSeries::checkpoints,
                         facts.size(&BenchmarkSeries::checkpoints) > 0 || is_imported(series));
    facts.require_length(&BenchmarkSeries::published,
                         facts.size(&BenchmarkSeries::published) <= (is_imported(series) ? 1 : 0));
    facts.require_counts(&BenchmarkSeries::checkpoints, {0});
    facts.require_counts(&BenchmarkSeries::published, {5, 6});
    const std::size_t objectives = facts.size(&BenchmarkSeries::signs);
    facts.require_length(&BenchmarkSeries::signs, objectives != 1 &&
                                                      objectives <= kMostObjectives &&
                                                      objectives == objectives_of(series).size());
    facts.require_within(&BenchmarkSeries::signs, 0, -1, 1);
    const std::size_t corner = facts.size(&BenchmarkSeries::reference_point);
    facts.require_length(&BenchmarkSeries::reference_point, corner == 0 || corner == objectives);
    facts.require_length(&BenchmarkSeries::true_front,
                         facts.size(&BenchmarkSeries::true_front) % objective_count(series) == 0);
  }
  check.each_run([](const Series& series, const RecordCheck& run) {
    const std::size_t dimension = series.facts[&BenchmarkSeries::dimension];
    const bool failed = std::isnan(run.record()[&BenchmarkRun::best]);
    const auto require_size = [&](FieldPlace field, std::size_t size) {
      run.require_length(field, run.size(field) == size || (failed && run.size(field) == 0));
    };
    require_size(&BenchmarkRun::point, is_imported(series) ? 0 : dimension);
    require_size(&BenchmarkRun::history,
                 has_front(series) ? 0 : series.facts[&BenchmarkSeries::checkpoints].size());
    if (has_front(series)) check_front(series, run);
    run.require_length(&BenchmarkRun::hits, run.size(&BenchmarkRun::hits) <=
                                                series.facts[&BenchmarkSeries::targets].size());
    run.require_length(&BenchmarkRun::positions,
                       run.size(&BenchmarkRun::positions) % (1 + dimension) == 0);
    if (run.size(&BenchmarkRun::log_seconds) > 0) {
      run.require_length(&BenchmarkRun::log, run.size(&BenchmarkRun::log) ==
                                                 run.size(&BenchmarkRun::log_seconds) *
                                                     (dimension + outputs_of(series).size() +
                                                      LoggedEvaluation::kLastColumns));
    }
    run.require_counts(&BenchmarkRun::migrations, {0, 1, 2});
  });
}

std::vector<double> usual_targets() {
  constexpr double kFifths[] = {6.309573444801933, 3.9810717055349727, 2.51188643150958,
                                1.5848931924611134, 1};
  std::vector<double> ladder = {100};
  for (const double decade : {1e1, 1e0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8}) {
    for (const double fifth : kFifths) ladder.push_back(fifth * decade);
  }
  return ladder;
}

std::vector<std::uint64_t> history_checkpoints(const Algorithm& algorithm, Budget budget) {
  const auto end = static_cast<std::uint64_t>(algorithm.most_evaluations(budget));
  const std::uint64_t steps = std::clamp<std::uint64_t>(end / algorithm.shape.population, 1, 100);
  std::vector<std::uint64_t> checkpoints;
  for (std::uint64_t decade = 1; decade < end / steps; decade *= 10) {
    for (const std::uint64_t early : {decade, 2 * decade, 5 * decade}) {
      if (early < end / steps) checkpoints.push_back(early);
    }
  }
  for (std::uint64_t step = 1; step <= steps; ++step) checkpoints.push_back(end * step / steps);
  return checkpoints;
}

Record benchmark_facts(const Problem& problem, const RunKeeping& keeping) {
  std::vector<std::string> outputs = problem.outputs;
  std::vector<double> signs(problem.objectives.size());
  std::ranges::transform(problem.objectives, signs.begin(), sign_of_goal);
  if (outputs.empty() && problem.users_own) {
    outputs = names_of(problem.objectives);
    if (outputs.empty()) outputs = {problem.space.find("value") ? "objective_value" : "value"};
    for (std::size_t k = 1; outputs.size() <= problem.further_outputs(); ++k)
      outputs.push_back(fmt::format("c{}", k));
  }
  return Record::of(
      BenchmarkSeries{.dimension = problem.space.dimension(),
                      .instance = problem.member.instance,
                      .maximize = problem.maximize,
                      .users_own = problem.users_own,
                      .optimum = problem.optimum.value_or(NAN),
                      .optimum_point = problem.optimum_point,
                      .checkpoints = keeping.checkpoints,
                      .targets = {keeping.targets.begin(), keeping.targets.end()},
                      .function = problem.member.function,
                      .shift = problem.shift_share,
                      .constraints = problem.constraints.count(),
                      .variables = problem.space.description(),
                      .outputs = fmt::format("{}", fmt::join(outputs, " ")),
                      .objectives = fmt::format("{}", fmt::join(names_of(problem.objectives), " ")),
                      .signs = signs,
                      .reference_point = problem.reference_point,
                      .true_front = problem.true_front});
}

double users_value(double merit, const Problem& problem) {
  if (merit == kWorst || !problem.objectives.empty() ||
      (problem.constraints.count() > 0 && !is_feasible(std::nextafter(std::abs(merit), HUGE_VAL))))
    return NAN;  // a value that only just counts as feasible was cut down to that
  return problem.maximize ? -merit : merit;
}

BestSoFar best_of(const Record& run, const Problem& problem) {
  const double best = run[&BenchmarkRun::best];
  return std::isnan(best) || !problem.objectives.empty()
             ? BestSoFar()
             : BestSoFar{problem.maximize ? -best : best, best};
}

Record benchmark_record(const Trace& trace, const Problem& problem, const RunKeeping& keeping,
                        BenchmarkRun run) {
  run.best = users_value(trace.best, problem);
  run.violation = trace.best == kWorst              ? NAN
                  : problem.constraints.count() > 0 ? violation_in(trace.best)
                                                    : 0;
  run.evaluations = trace.evaluations;
  run.failures = trace.failures;
  run.point = trace.point;
  if (problem.objectives.empty()) {
    run.history = best_at(keeping.checkpoints, trace, problem);
    run.hits = first_hits(keeping.targets, trace, problem.least());
  } else if (!run.front.empty()) {
    run.best = run.front[0];
    std::copy_n(run.front_points.begin(), run.point.size(), run.point.begin());
  }
  for (const auto& [evaluation, merit] : trace.improvements) {
    if (!keeping.improvements) break;
    if (const double value = users_value(merit, problem); !std::isnan(value))
      run.improvements.push_back({static_cast<double>(evaluation), value});
  }
  if (keeping.positions) run.positions = trace.positions;
  for (std::size_t i = 0; i < run.positions.size(); i += 1 + problem.space.dimension())
    run.positions[i] = users_value(run.positions[i], problem);
  return Record::of(run);
}

void add_front(const FrontHistory& found, const Problem& problem, BenchmarkRun& run) {
  const std::size_t objectives = problem.objective_count();
  const auto add_row = [&](std::span<const double> minimized, std::vector<double>& list) {
    for (std::size_t k = 0; k < objectives; ++k)
      list.push_back(sign_of_goal(problem.objectives[k]) * minimized[k] + 0.0);
  };
  const std::size_t dimension = problem.space.dimension();
  run.front_points.resize(found.front.size() * dimension);
  for (std::size_t i = 0; i < found.front.size(); ++i) {
    add_row(found.front.rows()[i], run.front);
    problem.space.decode(found.front.x.point(i),
                         std::span(run.front_points).subspan(i * dimension, dimension));
  }
  for (const FrontSnapshot& snapshot : found.snapshots) {
    const ObjectiveRows rows{snapshot.f, objectives};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      run.front_history.push_back(static_cast<double>(run.continued_from + snapshot.evaluations));
      add_row(rows[i], run.front_history);
    }
  }
}

void add_migrations(const std::vector<Arrival>& arrivals, const Problem& problem,
                    BenchmarkRun& run) {
  for (const auto& [iteration, from, to, merit] : arrivals) {
    run.migrations.push_back(
        {static_cast<double>(iteration), static_cast<double>(from), static_cast<double>(to),
         merit == kWorst ? (problem.maximize ? -kWorst : kWorst) : users_value(merit, problem)});
  }
}

}  // namespace memeplex
