#include "studies/benchmark/tables.h"

#include <algorithm>
#include <cmath>

#include "core/sorting.h"
#include "core/text.h"
#include "report/statistics.h"
#include "studies/benchmark/centre_bias.h"
#include "studies/benchmark/record.h"
#include "studies/benchmark/series_rows.h"

namespace memeplex {
namespace {

// A table with any number of rows for each run. `rows(series, record, add)` calls `add` on each.
template <class Rows>
Table run_table(const Results& results, std::vector<std::string> columns, Rows rows) {
  columns.insert(columns.begin(), {"instance", "run"});
  return {columns_with(columns), [&results, rows](const Table::Sink& sink) {
            results.each_finished([&](std::size_t index, std::uint64_t run, const Record& record) {
              const Series& series = results.manifest().series[index];
              rows(series, record, [&](Row more) {
                more.insert(more.begin(), {count_in(fact(series, kInstance)), run + 1});
                sink(row_with(series, more));
              });
            });
          }};
}

// Each instance of a suite has its own optimum, so there it is errors that can be pooled.
Table summary_table(const Results& results) {
  return {columns_with(
              {"mean", "std", "best", "median", "worst", "evaluations", "runs", "failed", "of"}),
          [&results](const Table::Sink& sink) {
            for (const Pool& pool : pools_of(results)) {
              const Series& series = *pool.front();
              std::vector<double> values =
                  in_suite(series) ? errors_of(results, pool) : scalars_of(results, pool, kBest);
              const std::uint64_t runs = values.size();
              const std::uint64_t failed = drop_missing(values);
              Summary s = summarize(values);
              if (sign_of(series) < 0) std::swap(s.least, s.greatest);
              const double evaluations =
                  std::round(summarize(scalars_of(results, pool, kEvaluations)).mean);
              sink(row_with(series, {s.mean, s.deviation, s.least, s.median, s.greatest,
                                     runs > 0 ? Cell(count_in(evaluations)) : Cell(evaluations),
                                     runs, failed, in_suite(series) ? "errors" : "values"}));
            }
          }};
}

// The evaluations that runs spent before they met a target, over the number that did.
Row running_time(const Results& results, const Pool& pool, std::size_t target) {
  std::uint64_t runs = 0;
  std::uint64_t successes = 0;
  double evaluations = 0;
  for (const Series* series : pool) {
    for (const Record& record : results.records(*series)) {
      if (record.empty()) continue;
      const bool met = target < record[kHits].size();
      ++runs;
      successes += met ? 1 : 0;
      evaluations += met ? record[kHits][target] : record[kEvaluations][0];
    }
  }
  return {pool.front()->facts[kTargets][target], evaluations / static_cast<double>(successes),
          successes, runs};
}

Table ert_table(const Results& results) {
  return {columns_with({"target", "ert", "successes", "runs"}),
          [&results](const Table::Sink& sink) {
            const auto beaten = beaten_optima(results);
            for (const Pool& pool : pools_of(results)) {
              const Series& series = *pool.front();
              if (std::isnan(fact(series, kOptimum)) || beaten.contains(problem_name(series)))
                continue;
              for (std::size_t target = 0; target < series.facts[kTargets].size(); ++target) {
                sink(row_with(series, running_time(results, pool, target)));
              }
            }
          }};
}

Table runs_table(const Results& results) {
  return run_table(results,
                   {"best", "error", "evaluations", "iterations", "failed_evaluations", "status"},
                   [](const Series& series, const Record& record, auto add) {
                     const double best = record[kBest][0];
                     add({best, error_of(series, best), count_in(record[kEvaluations][0]),
                          count_in(record[kIterations][0]), count_in(record[kFailures][0]),
                          std::isnan(best) ? "failed" : "ok"});
                   });
}

Table points_table(const Results& results) {
  return run_table(results, {"coordinate", "x"}, [](const Series&, const Record& record, auto add) {
    std::uint64_t coordinate = 0;
    for (const double x : record[kPoint]) add({++coordinate, x});
  });
}

Table best_table(const Results& results) {
  struct Winner {
    const Series* series;
    std::uint64_t run;
    const Record* record;
  };
  std::vector<Winner> winners;
  results.each_finished([&](std::size_t index, std::uint64_t run, const Record& record) {
    const Series& series = results.manifest().series[index];
    if (std::isnan(record[kBest][0])) return;
    // The series of one problem lie together.
    const bool same_problem =
        !winners.empty() &&
        winners.back().series->labels[kProblemLabel] == series.labels[kProblemLabel] &&
        fact(*winners.back().series, kDimension) == fact(series, kDimension) &&
        fact(*winners.back().series, kInstance) == fact(series, kInstance);
    if (!same_problem) {
      winners.push_back({&series, run, &record});
    } else if (sign_of(series) * record[kBest][0] <
               sign_of(series) * (*winners.back().record)[kBest][0]) {
      winners.back() = {&series, run, &record};
    }
  });
  return {columns_with({"run", "best", "point", "instance"}),
          [winners](const Table::Sink& sink) {
            for (const auto& [series, run, record] : winners) {
              std::string point;
              for (const double x : (*record)[kPoint])
                point += fmt::format("{}{}", point.empty() ? "[" : ", ", x);
              point += ']';
              sink(row_with(*series, {run + 1, (*record)[kBest][0], point,
                                      count_in(fact(*series, kInstance))}));
            }
          },
          12};
}

Table history_table(const Results& results) {
  return run_table(
      results, {"evaluations", "best"}, [](const Series& series, const Record& record, auto add) {
        const std::span<const double> checkpoints = series.facts[kCheckpoints];
        const std::span<const double> history = record[kHistory];
        const double end = record[kEvaluations][0];
        for (std::size_t i = 0; i < checkpoints.size() && (i == 0 || checkpoints[i - 1] < end);
             ++i) {
          add({count_in(std::min(checkpoints[i], end)), i < history.size() ? history[i] : NAN});
        }
      });
}

Table migrations_table(const Results& results) {
  return run_table(
      results, {"iteration", "from", "to", "value"},
      [](const Series&, const Record& record, auto add) {
        const std::span<const double> log = record[kMigrations];
        for (std::size_t i = 0; i + 3 < log.size(); i += 4) {
          add({count_in(log[i]), count_in(log[i + 1]), count_in(log[i + 2]), log[i + 3]});
        }
      });
}

Table timings_table(const Results& results) {
  return {columns_with({"runs", "seconds_per_run", "million_evaluations_per_second"}),
          [&results](const Table::Sink& sink) {
            for (const Pool& pool : pools_of(results)) {
              const std::vector<double> times = scalars_of(results, pool, kSeconds);
              const double seconds = summarize(times).mean;
              const double evaluations = summarize(scalars_of(results, pool, kEvaluations)).mean;
              sink(row_with(*pool.front(),
                            {std::uint64_t{times.size()}, seconds, evaluations / seconds / 1e6}));
            }
          }};
}

}  // namespace

std::vector<TableKind> benchmark_tables() {
  return {{"summary",
           "statistics of the best values, for each algorithm and problem",
           {"best", "evaluations"},
           summary_table},
          {"runs",
           "each run's best value, error and evaluations",
           {"best", "evaluations", "iterations", "failures"},
           runs_table},
          {"best", "the best point found on each problem", {"best", "point"}, best_table},
          {"points", "each run's best point", {"point"}, points_table},
          {"history",
           "each run's best value at fixed checkpoints",
           {"evaluations", "history"},
           history_table},
          {"migrations", "each migrant that took a place", {"migrations"}, migrations_table},
          {"timings",
           "wall time; the only table that differs between two jobs",
           {"evaluations", "seconds"},
           timings_table},
          {"ert",
           "expected running time to each target error",
           {"best", "evaluations", "hits"},
           ert_table},
          {"shifts",
           "mean errors on each test function, plain and shifted, and floored at 1e-8",
           {"best"},
           shifts_table},
          {"bias",
           "Kudela's test of centre bias: the geometric mean of shifted over plain error",
           {"best"},
           bias_table}};
}

Verdict benchmark_verdict(const Results& results) {
  Verdict verdict{{"summary"}};
  const std::vector<Series>& series = results.manifest().series;
  if (has_own_problem(results.manifest())) verdict.tables.emplace_back("best");
  if (std::ranges::any_of(series, [](const Series& one) { return fact(one, kShiftShare) != 0; })) {
    verdict.tables.emplace_back("bias");
  }
  std::uint64_t runs = 0;
  std::uint64_t failed_runs = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t failures = 0;
  results.each_finished([&](std::size_t, std::uint64_t, const Record& record) {
    ++runs;
    failed_runs += std::isnan(record[kBest][0]) ? 1 : 0;
    evaluations += count_in(record[kEvaluations][0]);
    failures += count_in(record[kFailures][0]);
  });
  if (failures > 0) {
    verdict.warning = fmt::format("{} of {} failed", failures, counted(evaluations, "evaluation"));
    if (failed_runs > 0)
      verdict.warning +=
          fmt::format(", and {} failed throughout and will be tried again by the next job",
                      counted(failed_runs, "run"));
    verdict.warning += "; the table \"runs\" has the counts";
  }
  if (const auto beaten = beaten_optima(results); !beaten.empty())
    verdict.warning += (verdict.warning.empty() ? "" : "; ") + beaten.begin()->second;
  verdict.all_failed = runs > 0 && failed_runs == runs;
  return verdict;
}

}  // namespace memeplex
