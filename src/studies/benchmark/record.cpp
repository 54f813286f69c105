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
    facts.require_counts(&BenchmarkSeries::published, {5, 6});
  }
  check.each_run([](const Series& series, const RecordCheck& run) {
    const std::size_t dimension = series.facts[&BenchmarkSeries::dimension];
    const bool failed = std::isnan(run.record()[&BenchmarkRun::best]);
    const auto require_size = [&](FieldPlace field, std::size_t size) {
      run.require_length(field, run.size(field) == size || (failed && run.size(field) == 0));
    };
    require_size(&BenchmarkRun::point, is_imported(series) ? 0 : dimension);
    require_size(&BenchmarkRun::history, series.facts[&BenchmarkSeries::checkpoints].size());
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
  if (outputs.empty() && problem.users_own)
    outputs = {problem.space.find("value") ? "objective_value" : "value"};
  return Record::of(BenchmarkSeries{.dimension = problem.space.dimension(),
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
                                    .outputs = fmt::format("{}", fmt::join(outputs, " "))});
}

double users_value(double merit, const Problem& problem) {
  if (merit == kWorst ||
      (problem.constraints.count() > 0 && !is_feasible(std::nextafter(std::abs(merit), HUGE_VAL))))
    return NAN;  // a value that only just counts as feasible was cut down to that
  return problem.maximize ? -merit : merit;
}

BestSoFar best_of(const Record& run, const Problem& problem) {
  const double best = run[&BenchmarkRun::best];
  return std::isnan(best) ? BestSoFar() : BestSoFar{problem.maximize ? -best : best, best};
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
  run.history = best_at(keeping.checkpoints, trace, problem);
  run.hits = first_hits(keeping.targets, trace, problem.least());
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

void add_migrations(const std::vector<Arrival>& arrivals, const Problem& problem,
                    BenchmarkRun& run) {
  for (const auto& [iteration, from, to, merit] : arrivals) {
    run.migrations.push_back(
        {static_cast<double>(iteration), static_cast<double>(from), static_cast<double>(to),
         merit == kWorst ? (problem.maximize ? -kWorst : kWorst) : users_value(merit, problem)});
  }
}

}  // namespace memeplex
