#include "studies/benchmark/record.h"

#include <algorithm>
#include <cmath>

namespace memeplex {
namespace {

std::vector<double> best_at(std::span<const std::uint64_t> checkpoints, const Trace& trace,
                            double sign) {
  std::vector<double> history;
  history.reserve(checkpoints.size());
  auto next = trace.improvements.begin();
  double best = NAN;
  for (const std::uint64_t checkpoint : checkpoints) {
    for (; next != trace.improvements.end() && next->evaluation <= checkpoint; ++next) {
      best = sign * next->value;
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
    facts.require_length(&BenchmarkSeries::checkpoints,
                         facts.size(&BenchmarkSeries::checkpoints) > 0);
  }
  check.each_run([](const Series& series, const RecordCheck& run) {
    const std::size_t dimension = series.facts[&BenchmarkSeries::dimension];
    const bool failed = std::isnan(run.record()[&BenchmarkRun::best]);
    const auto require_size = [&](FieldPlace field, std::size_t size) {
      run.require_length(field, run.size(field) == size || (failed && run.size(field) == 0));
    };
    require_size(&BenchmarkRun::point, dimension);
    require_size(&BenchmarkRun::history, series.facts[&BenchmarkSeries::checkpoints].size());
    run.require_length(&BenchmarkRun::hits, run.size(&BenchmarkRun::hits) <=
                                                series.facts[&BenchmarkSeries::targets].size());
    run.require_length(&BenchmarkRun::positions,
                       run.size(&BenchmarkRun::positions) % (1 + dimension) == 0);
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

Record benchmark_facts(const Problem& problem, bool users_own, const Milestones& marks) {
  return Record::of(BenchmarkSeries{.dimension = problem.space.dimension(),
                                    .instance = problem.member.instance,
                                    .maximize = problem.maximize,
                                    .users_own = users_own,
                                    .optimum = problem.optimum.value_or(NAN),
                                    .optimum_point = problem.optimum_point,
                                    .checkpoints = marks.checkpoints,
                                    .targets = {marks.targets.begin(), marks.targets.end()},
                                    .function = problem.member.function,
                                    .shift = problem.shift_share});
}

Record benchmark_record(const Run& run, const Problem& problem, const Milestones& marks,
                        bool keeps_improvements, double seconds) {
  const Trace& trace = run.trace();
  const double sign = problem.maximize ? -1 : 1;
  const auto users_value = [&](double value) { return value == kWorst ? NAN : sign * value; };

  BenchmarkRun found{.best = users_value(trace.best),
                     .evaluations = trace.evaluations,
                     .iterations = run.iterations(),
                     .failures = trace.failures,
                     .seconds = seconds,
                     .point = trace.point,
                     .history = best_at(marks.checkpoints, trace, sign),
                     .hits = first_hits(marks.targets, trace, problem.least()),
                     .positions = trace.positions};
  for (const auto& [evaluation, value] : trace.improvements) {
    if (keeps_improvements)
      found.improvements.push_back({static_cast<double>(evaluation), sign * value});
  }
  for (std::size_t i = 0; i < found.positions.size(); i += 1 + problem.space.dimension())
    found.positions[i] = users_value(found.positions[i]);
  for (const Arrival& arrival : run.arrivals()) {
    found.migrations.push_back({static_cast<double>(arrival.iteration),
                                static_cast<double>(arrival.from), static_cast<double>(arrival.to),
                                sign * arrival.value});
  }
  return Record::of(found);
}

}  // namespace memeplex
