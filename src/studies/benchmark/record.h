#pragma once

#include "optimize/run.h"
#include "problems/problem.h"
#include "runtime/task.h"
#include "store/results_check.h"
#include "studies/benchmark/logged_evaluation.h"

// What a benchmark stores of each series and each run. Values are in the user's sense.

namespace memeplex {

enum BenchmarkLabel { kAlgorithmLabel, kProblemLabel };

struct BenchmarkSeries {
  struct Published {
    double mean, deviation, best, median, worst, runs, failed;
  };

  std::uint64_t dimension = stored(&dimension, "dimension", "coordinates of the problem");
  std::uint64_t instance = stored(&instance, "instance", "instance of the problem");
  bool maximize = stored(&maximize, "maximize", "1 if higher values are better");
  bool users_own = stored(&users_own, "users_own", "1 for an expression, a plugin or a command");
  double optimum = stored(&optimum, "optimum", "the best possible value, or NaN if unknown");
  std::vector<double> optimum_point =
      stored(&optimum_point, "optimum_point", "where the optimum lies, if known");
  std::vector<std::uint64_t> checkpoints =
      stored(&checkpoints, "checkpoints", "the evaluations of each column of /runs/history");
  std::vector<double> targets =
      stored(&targets, "targets", "the error of each column of /runs/hits");
  std::uint64_t function =
      stored(&function, "function", "number of the function in its suite, or 0");
  double shift = stored(&shift, "shift",
                        "share of the range by which a percentage moved the optimum, or 0; "
                        "negative if the signs alternate");
  std::uint64_t constraints =
      stored(&constraints, "constraints", "how many the problem has", {.older_files = 0});
  std::string variables =
      stored(&variables, "variables", "the problem's named variables, as the bytes of a YAML map",
             {.older_files = 0});
  std::string outputs =
      stored(&outputs, "outputs",
             "the names of the outputs in /runs/log, as bytes, with spaces between them",
             {.older_files = 0});
  bool imported =
      stored(&imported, "imported", "1 if the results were read from a file", {.older_files = 0});
  bool of_errors = stored(&of_errors, "of_errors", "1 if that file gave errors, and not values",
                          {.older_files = 0});
  double digits =
      stored(&digits, "digits", "the significant digits of its results", {.older_files = NAN});
  double decimals =
      stored(&decimals, "decimals", "their decimals, if they are fixed", {.older_files = NAN});
  std::vector<Published> published =
      stored(&published, "published",
             "of a paper's table: mean, std, best, median, worst, runs and failed runs",
             {.older_files = 0});
  std::string objectives = stored(
      &objectives, "objectives",
      "if there are several: their names, as bytes, with spaces between them", {.older_files = 0});
  std::vector<double> signs =
      stored(&signs, "signs", "for each, -1 if it is maximised, and else 1", {.older_files = 0});
  std::vector<double> reference_point =
      stored(&reference_point, "reference_point", "of the hypervolume, if it is fixed",
             {.older_files = 0});
  LongList true_front =
      stored(&true_front, "true_front",
             "the objectives of each point of a sample of it, if it is known", {.older_files = 0});
};

struct BenchmarkRun {
  struct Improvement {
    double evaluation, value;
  };
  struct Migration {
    double iteration, from, to, value;
  };

  double best = stored(
      &best, "best", "the best value, or NaN if no point was feasible or every evaluation failed");
  std::uint64_t evaluations = stored(&evaluations, "evaluations", "calls of the objective");
  std::uint64_t iterations =
      stored(&iterations, "iterations", "whole iterations after the first population");
  std::uint64_t failures = stored(&failures, "failures", "evaluations that gave no finite value");
  double seconds = stored(&seconds, "seconds", "wall time");
  std::vector<double> point = stored(&point, "point", "the variables' values at the best point");
  std::vector<double> history =
      stored(&history, "history", "the best value by each of /series/checkpoints", {.bulky = true});
  std::vector<std::uint64_t> hits =
      stored(&hits, "hits", "the evaluation that first reached each of /series/targets, or 0",
             {.bulky = true});
  std::vector<Improvement> improvements =
      stored(&improvements, "improvements", "evaluation and value of every improvement, if kept",
             {.bulky = true});
  LongList positions =
      stored(&positions, "positions", "for each evaluation its value and then its point, if kept",
             {.bulky = true});
  std::vector<Migration> migrations =
      stored(&migrations, "migrations",
             "iteration, from, to and value of each migrant that took a place", {.bulky = true});
  double violation = stored(
      &violation, "violation",
      "by how much the best point misses the constraints; 0 if it is feasible", {.older_files = 0});
  std::vector<double> outputs =
      stored(&outputs, "outputs", "of a costly objective, the other outputs at the best point",
             {.older_files = 0});
  LongList log = stored(&log, "log",
                        "of a costly objective, for each evaluation: the variables, the outputs, "
                        "the violation, the status (0 ok, 1 infeasible, 2 failed, 3 skipped), the "
                        "line of its reason, and the evaluation that it repeats; both from 1, or 0",
                        {.older_files = 0, .bulky = true});
  LongList log_seconds = stored(&log_seconds, "log_seconds", "the wall time of each of those",
                                {.older_files = 0, .bulky = true});
  std::string reasons =
      stored(&reasons, "reasons", "why evaluations failed, as bytes, one reason to a line",
             {.older_files = 0, .bulky = true});
  double timeout = stored(&timeout, "timeout", "the timeout, if an evaluation ran past it",
                          {.older_files = NAN});
  std::uint64_t continued_from = stored(&continued_from, "continued_from",
                                        "the evaluations of a run with a smaller budget, from "
                                        "whose points a new search went on; else 0",
                                        {.older_files = 0});
  LongList front =
      stored(&front, "front", "with several objectives: those of each non-dominated point",
             {.older_files = 0});
  LongList front_points = stored(&front_points, "front_points",
                                 "the variables' values at each of those", {.older_files = 0});
  LongList front_history =
      stored(&front_history, "front_history",
             "for each point of the earlier fronts: the evaluations by then, and its objectives",
             {.older_files = 0, .bulky = true});
};

inline std::size_t objective_count(const Series& series) {
  return std::max<std::size_t>(1, series.facts[&BenchmarkSeries::signs].size());
}
inline bool has_front(const Series& series) { return objective_count(series) > 1; }

inline bool is_imported(const Series& series) { return series.facts[&BenchmarkSeries::imported]; }
// A row of a paper's table. It is stored as one run, whose best value is the mean.
inline bool is_summary(const Series& series) {
  return !series.facts[&BenchmarkSeries::published].empty();
}

// A built-in engineering design. Papers give its cost after the whole budget, and that may be far
// smaller than any usual target, so `target` does not stop its runs.
bool is_design(const Problem& problem);
bool is_design(const Series& series);

// A run that found values, but no feasible point.
inline bool is_infeasible(const Record& run) { return run[&BenchmarkRun::violation] > 0; }
inline bool has_failed(const Record& run) {
  return std::isnan(run[&BenchmarkRun::best]) && !is_infeasible(run);
}

StoredLayout benchmark_layout();
void check_benchmark(const ResultsCheck& check);

// Errors from 100 down to 1e-8, five to a decade, as in COCO.
std::vector<double> usual_targets();

// The evaluations at which a run's best value is kept: 1, 2, 5, 10 ... and then up to 100 equal
// steps to the end, none shorter than a population.
std::vector<std::uint64_t> history_checkpoints(const Algorithm& algorithm, Budget budget);

// What the runs of a series keep.
struct RunKeeping {
  std::vector<std::uint64_t> checkpoints;
  std::span<const double> targets;
  bool improvements = false;
  bool positions = false;
};

Record benchmark_facts(const Problem& problem, const RunKeeping& keeping);

// Adds to `run` what follows from its trace, whose points are the variables' values.
Record benchmark_record(const Trace& trace, const Problem& problem, const RunKeeping& keeping,
                        BenchmarkRun run);
// Before `benchmark_record`. The best value and point are then those of the first objective.
void add_front(const FrontHistory& found, const Problem& problem, BenchmarkRun& run);
void add_migrations(const std::vector<Arrival>& arrivals, const Problem& problem,
                    BenchmarkRun& run);

// In the user's sense; NaN for a point that is infeasible or failed.
double users_value(double merit, const Problem& problem);
BestSoFar best_of(const Record& run, const Problem& problem);

}  // namespace memeplex
