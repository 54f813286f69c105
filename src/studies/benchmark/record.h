#pragma once

#include "optimize/run.h"
#include "problems/problem.h"
#include "store/results_check.h"

// What a benchmark stores of each series and each run. Values are in the user's sense.

namespace memeplex {

enum BenchmarkLabel { kAlgorithmLabel, kProblemLabel };

struct BenchmarkSeries {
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
  double shift =
      stored(&shift, "shift", "share of the range by which a percentage moved the optimum, or 0");
};

struct BenchmarkRun {
  struct Improvement {
    double evaluation, value;
  };
  struct Migration {
    double iteration, from, to, value;
  };

  double best = stored(&best, "best", "the best value, or NaN if every evaluation failed");
  std::uint64_t evaluations = stored(&evaluations, "evaluations", "calls of the objective");
  std::uint64_t iterations =
      stored(&iterations, "iterations", "whole iterations after the first population");
  std::uint64_t failures = stored(&failures, "failures", "evaluations that gave no finite value");
  double seconds = stored(&seconds, "seconds", "wall time");
  std::vector<double> point = stored(&point, "point", "the best point");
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
};

StoredLayout benchmark_layout();
void check_benchmark(const ResultsCheck& check);

// Errors from 100 down to 1e-8, five to a decade, as in COCO.
std::vector<double> usual_targets();

// The evaluations at which a run's best value is kept: 1, 2, 5, 10 ... and then up to 100 equal
// steps to the end, none shorter than a population.
std::vector<std::uint64_t> history_checkpoints(const Algorithm& algorithm, Budget budget);

// What the runs of a series are measured against.
struct Milestones {
  std::vector<std::uint64_t> checkpoints;
  std::span<const double> targets;
};

Record benchmark_facts(const Problem& problem, bool users_own, const Milestones& marks);

// The whole team calls this.
Record benchmark_record(const Run& run, const Problem& problem, const Milestones& marks,
                        bool keeps_improvements, double seconds);

}  // namespace memeplex
