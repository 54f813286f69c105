#pragma once

#include "stats/summary.h"
#include "studies/benchmark/series_rows.h"
#include "studies/report.h"

namespace memeplex {

struct RunResult {
  // What is minimised: the error if the optimum is known. Infinite for a failure.
  double loss(double value) const;
  // Runs that met the target stopped there, so none of them did better than another.
  double counted_loss(double value) const { return loss(value) <= target ? 0 : loss(value); }
  double evaluations() const { return evaluations_of(*series, *record); }

  const Series* series;
  const Record* record;
  double target;  // NaN if runs do not stop at one
  // Runs of a contest that differ only by round-off have the same of these.
  double final_loss = counted_loss((*record)[&BenchmarkRun::best]);
  double final_value = (*record)[&BenchmarkRun::best];
};

using RunResults = std::vector<RunResult>;

// A mean leaves out the runs that failed, so whoever has fewer of those is ahead.
struct MeanLoss {
  explicit MeanLoss(const RunResults& trials);
  bool is_ahead_of(const MeanLoss& other) const {
    return std::pair(failed_share, mean) < std::pair(other.failed_share, other.mean);
  }

  double failed_share = 1;
  double mean = HUGE_VAL;
};

// One problem at one dimension, with all its instances.
struct ProblemResults {
  bool knows_optimum() const { return !std::isnan(series->facts[&BenchmarkSeries::optimum]); }
  // Values will not do where each instance has its own optimum, or a target makes runs equal.
  bool shows_errors() const { return in_suite(*series) || !std::isnan(target); }
  // -1 if higher results are better.
  double sign() const { return shows_errors() ? 1 : sign_of(*series); }
  // Of the errors or the values of an algorithm's runs that did not fail; `least` is the best.
  const Summary& results_of(std::size_t algorithm) const { return results[algorithm]; }
  bool is_summary(std::size_t algorithm) const {
    return !trials[algorithm].empty() && memeplex::is_summary(*trials[algorithm][0].series);
  }
  std::uint64_t runs_of(std::size_t algorithm) const;
  std::vector<const Series*> imported_among(const std::vector<std::size_t>& algorithms) const;
  // The mean losses of these. One that an imported file would print as its own mean equals that.
  std::vector<MeanLoss> printed_means(const std::vector<std::size_t>& algorithms) const;
  bool means_tie(std::size_t a, std::size_t b) const;
  // The algorithms with the least share of failed runs, one of whose means is the best.
  std::vector<std::size_t> most_reliable() const;

  std::string problem;
  std::uint64_t dimension;
  std::string title;
  const Series* series;  // its first
  double target;
  // Of each algorithm. What differs only by round-off is equal here.
  std::vector<RunResults> trials;
  std::vector<MeanLoss> mean_losses;
  std::vector<Summary> results;
  bool optimum_beaten = false;
};

const std::vector<ProblemResults>& results_by_problem(const Report& report);

// Final losses for tests of ranks, where runs with no feasible point come last but for the failed
// ones, in the order of their violations.
std::vector<double> ranked_losses(const RunResults& trials,
                                  std::span<const Series* const> imported = {});
std::vector<double> final_losses(const RunResults& trials);
double mean_evaluations(const RunResults& trials);

}  // namespace memeplex
