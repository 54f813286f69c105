#include "studies/benchmark/tables.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "render/frame.h"
#include "stats/quantiles.h"
#include "stats/summary.h"
#include "studies/benchmark/centre_bias.h"
#include "studies/benchmark/front_tables.h"
#include "studies/benchmark/point_tables.h"
#include "studies/benchmark/record.h"
#include "studies/benchmark/series_rows.h"

namespace memeplex {
namespace {

Cell count_cell(double count) { return std::isnan(count) ? Cell(count) : Cell(count_in(count)); }

// Each instance of a suite has its own optimum, so there it is errors that can be pooled.
Row summary_row(const Results& results, const Pool& pool) {
  const Series& series = *pool.front();
  std::vector<double> values =
      in_suite(series) ? errors_of(results, pool) : scalars_of(results, pool, &BenchmarkRun::best);
  std::uint64_t runs = values.size();
  std::uint64_t failed = drop_missing(values);
  Summary s = summarize(values);
  if (sign_of(series) < 0) std::swap(s.least, s.greatest);
  if (is_summary(series)) {
    s = published_summary(series, in_suite(series));
    runs = count_in(series.facts[&BenchmarkSeries::published][0].runs);
    failed = count_in(series.facts[&BenchmarkSeries::published][0].failed);
  }
  std::vector<double> counts = scalars_of(results, pool, &BenchmarkRun::evaluations);
  if (is_imported(series)) std::erase(counts, 0);
  const std::string_view measure =
      has_front(series)
          ? (is_estimated(results, series) && sign_of(series) < 0 ? "estimated hypervolume"
                                                                  : indicator_of(series))
      : in_suite(series) ? "errors"
                         : "values";
  return row_with(series, {s.mean, s.deviation, s.least, s.median, s.greatest,
                           count_cell(std::round(summarize(counts).mean)), runs, failed, measure});
}

Table summary_table(const Results& results) {
  return {columns_with(
              {"mean", "std", "best", "median", "worst", "evaluations", "runs", "failed", "of"}),
          [&results](const Table::Sink& sink) {
            for (const Pool& pool : pools_of(results)) sink(summary_row(results, pool));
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
      const bool met = target < record[&BenchmarkRun::hits].size();
      ++runs;
      successes += met ? 1 : 0;
      evaluations += met ? record[&BenchmarkRun::hits][target]
                         : static_cast<double>(record[&BenchmarkRun::evaluations]);
    }
  }
  return {pool.front()->facts[&BenchmarkSeries::targets][target],
          evaluations / static_cast<double>(successes), successes, runs};
}

Table ert_table(const Results& results) {
  return {columns_with({"target", "ert", "successes", "runs"}),
          [&results](const Table::Sink& sink) {
            const auto beaten = beaten_optima(results);
            for (const Pool& pool : pools_of(results)) {
              const Series& series = *pool.front();
              if (std::isnan(series.facts[&BenchmarkSeries::optimum]) ||
                  beaten.contains(problem_name(series)))
                continue;
              for (std::size_t target = 0; target < series.facts[&BenchmarkSeries::targets].size();
                   ++target) {
                sink(row_with(series, running_time(results, pool, target)));
              }
            }
          }};
}

Table runs_table(const Results& results) {
  std::vector<std::string> columns = {
      "best",   "error",    "evaluations", "iterations", "failed_evaluations",
      "status", "feasible", "violation"};
  const bool shows_fronts = has_fronts(results.manifest());
  if (shows_fronts) std::ranges::copy(front_score_columns(), std::back_inserter(columns));
  return run_table(
      results, columns,
      [shows_fronts](const Series& series, const Record& record, const AddRow& add) {
        const double best = record[&BenchmarkRun::best];
        const auto own = [&](std::uint64_t count) {
          return is_imported(series) ? Cell(NAN) : Cell(count);
        };
        Row row = {best,
                   error_of(series, best),
                   count_cell(evaluations_of(series, record)),
                   own(record[&BenchmarkRun::iterations]),
                   own(record[&BenchmarkRun::failures]),
                   has_failed(record)      ? "failed"
                   : is_infeasible(record) ? "infeasible"
                                           : "ok",
                   std::uint64_t{std::isnan(best) ? 0U : 1U},
                   has_failed(record) ? NAN : record[&BenchmarkRun::violation]};
        if (shows_fronts)
          std::ranges::copy(front_score_cells(series, record), std::back_inserter(row));
        add(row);
      },
      true);
}

Table history_table(const Results& results) {
  return run_table(
      results, {"evaluations", "best"}, [](const Series& series, const Record& record, auto add) {
        if (has_front(series)) {
          for (const auto& [evaluations, score] : indicator_course(series, record))
            add({count_in(evaluations), score});
          return;
        }
        const std::span<const double> checkpoints = series.facts[&BenchmarkSeries::checkpoints];
        const std::span<const double> history = record[&BenchmarkRun::history];
        const auto end = static_cast<double>(record[&BenchmarkRun::evaluations]);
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
        for (const auto& [iteration, from, to, value] : record[&BenchmarkRun::migrations])
          add({count_in(iteration), count_in(from), count_in(to), value});
      });
}

Table timings_table(const Results& results) {
  return {columns_with({"runs", "seconds_per_run", "million_evaluations_per_second", "calls",
                        "seconds_per_call", "longest_call"}),
          [&results](const Table::Sink& sink) {
            for (const Pool& pool : pools_of(results)) {
              if (is_imported(*pool.front())) continue;
              const std::vector<double> times = scalars_of(results, pool, &BenchmarkRun::seconds);
              const double seconds = summarize(times).mean;
              const double evaluations =
                  summarize(scalars_of(results, pool, &BenchmarkRun::evaluations)).mean;
              std::vector<double> calls;
              for (const Series* series : pool) {
                for (const Record& record : results.records(*series))
                  std::ranges::copy_if(record[&BenchmarkRun::log_seconds],
                                       std::back_inserter(calls),
                                       [](double own) { return own != 0; });
              }
              const Cell count = calls.empty() ? Cell(NAN) : Cell(calls.size());
              std::erase_if(calls, [](double own) { return std::isnan(own); });
              const Summary call = summarize(std::move(calls));
              sink(row_with(*pool.front(),
                            {std::uint64_t{times.size()}, seconds, evaluations / seconds / 1e6,
                             count, call.mean, call.greatest}));
            }
          }};
}

}  // namespace

std::vector<TableKind> benchmark_tables() {
  return {
      {"summary", "statistics of the best values, for each algorithm and problem", summary_table},
      {"runs", "each run's best value, error and evaluations", runs_table},
      {"best", "the best point found on each problem", best_table},
      {"points", "each run's best point", points_table},
      {"front",
       "with several objectives: each non-dominated point of each run",
       front_table,
       {&BenchmarkRun::log, &BenchmarkRun::log_seconds, &BenchmarkRun::reasons}},
      {"best-front",
       "the points that none dominates among the fronts of all runs",
       best_front_table,
       {&BenchmarkRun::log, &BenchmarkRun::log_seconds, &BenchmarkRun::reasons}},
      {"objectives",
       "each objective's range on the best front, and the reference point of the hypervolume",
       objectives_table},
      {"trade-offs", "the best point found in each objective of your own problem, and a compromise",
       trade_offs_table},
      {"evaluations",
       "every evaluation of a costly objective, with the reason for each failure",
       evaluations_table,
       {&BenchmarkRun::log, &BenchmarkRun::log_seconds, &BenchmarkRun::reasons}},
      {"history",
       "each run's best value at fixed checkpoints",
       history_table,
       {&BenchmarkRun::history, &BenchmarkRun::front_history}},
      {"migrations",
       "each migrant that took a place",
       migrations_table,
       {&BenchmarkRun::migrations}},
      {"timings",
       "wall time; the only table that differs between two jobs",
       timings_table,
       {&BenchmarkRun::log_seconds, &BenchmarkRun::log}},
      {"ert", "expected running time to each target error", ert_table, {&BenchmarkRun::hits}},
      {"shifts", "mean errors on each test function, plain and shifted, and floored at 1e-8",
       shifts_table},
      {"bias", "Kudela's test of centre bias: the geometric mean of shifted over plain error",
       bias_table}};
}

Overview benchmark_overview(const Results& results) {
  Overview overview{{"summary"}};
  const std::vector<Series>& series = results.manifest().series;
  if (has_fronts(results.manifest())) overview.tables.emplace_back("objectives");
  const auto is_own = [&](bool with_front) {
    return std::ranges::any_of(series, [&](const Series& one) {
      return is_own_problem(one) && has_front(one) == with_front;
    });
  };
  if (is_own(true)) overview.tables.emplace_back("trade-offs");
  if (is_own(false) || (results.finished_runs() == 0 && !Frame(best_table(results)).empty()))
    overview.tables.emplace_back("best");
  if (std::ranges::any_of(
          series, [](const Series& one) { return one.facts[&BenchmarkSeries::shift] != 0; })) {
    overview.tables.emplace_back("bias");
  }
  std::uint64_t runs = 0;
  std::uint64_t failed_runs = 0;
  std::uint64_t infeasible_runs = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t failures = 0;
  results.each_finished([&](std::size_t index, std::uint64_t, const Record& record) {
    if (is_imported(series[index])) return;
    ++runs;
    failed_runs += has_failed(record) ? 1 : 0;
    infeasible_runs += is_infeasible(record) ? 1 : 0;
    evaluations += record[&BenchmarkRun::evaluations];
    failures += record[&BenchmarkRun::failures];
  });
  if (failures > 0) {
    overview.warning = fmt::format("{} of {} failed", failures, counted(evaluations, "evaluation"));
    if (failed_runs > 0)
      overview.warning +=
          fmt::format(", and {} failed throughout and will be tried again by the next job",
                      counted(failed_runs, "run"));
    overview.warning += "; the table \"runs\" has the counts";
  }
  if (infeasible_runs > 0) {
    overview.warning += fmt::format(
        "{}{} of {} found no feasible point; the table \"runs\" has the least violations, and "
        "\"points\" where they lie",
        overview.warning.empty() ? "" : "; ", infeasible_runs, counted(runs, "run"));
  }
  if (const auto beaten = beaten_optima(results); !beaten.empty())
    overview.warning += (overview.warning.empty() ? "" : "; ") + beaten.begin()->second;
  if (const std::string empty = describe_empty_volumes(results); !empty.empty())
    overview.warning += (overview.warning.empty() ? "" : "; ") + empty;
  overview.all_failed = runs > 0 && failed_runs + infeasible_runs == runs;
  return overview;
}

}  // namespace memeplex
