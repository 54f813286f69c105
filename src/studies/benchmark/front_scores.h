#pragma once

#include "studies/benchmark/series_rows.h"
#include "studies/panels.h"

// The indicators of runs with several objectives. A hypervolume may depend on all runs together, so
// they are never stored, but worked out for each report.

namespace memeplex {

enum Indicator { kHypervolume, kIgd, kIgdPlus };

// What the series and runs with several objectives have in scored results. `best` is then the
// indicator, and `maximize` its goal, so that tables and tests treat it as any other value.
struct ScoredSeries : BenchmarkSeries {
  std::uint64_t indicator = stored(&indicator, "indicator", "which one `best` is");
  bool reference_is_found =
      stored(&reference_is_found, "reference_is_found", "1 if the reference point is the runs'");
};

struct ScoredRun : BenchmarkRun {
  double hypervolume = stored(&hypervolume, "hypervolume", "of the front");
  double standard_error = stored(&standard_error, "standard_error", "of that; NaN if it is exact");
  double igd = stored(&igd, "igd", "NaN unless the true front is known");
  double igd_plus = stored(&igd_plus, "igd_plus", "likewise");
};

inline bool has_fronts(const Manifest& manifest) {
  return std::ranges::any_of(manifest.series, has_front);
}

// Null if no problem has several objectives.
std::shared_ptr<const Results> score_fronts(const Results& results);

// Gives each problem that has no reference point the one that follows from all its runs: a tenth of
// the best front's range beyond its worst. `manifest` is that of the results.
void fix_reference_points(const Results& results, Manifest& manifest);

// A warning about the runs that are compared by hypervolume and have none, or nothing.
std::string describe_empty_volumes(const Results& results);

// Of a scored series: its indicator as a column is called, and as a sentence has it.
std::string_view indicator_of(const Series& series);
const char* indicator_words(const Series& series);
// The indicator of each of a run's fronts, by evaluations.
Course indicator_course(const Series& series, const Record& run);

// Objectives, end to end, from the user's sense to minimised, or back.
std::vector<double> turned(const Series& series, std::span<const double> numbers);

// The points that none dominates among the fronts of all runs on one problem.
struct BestFront {
  struct Source {
    const Series* series;
    std::uint64_t run;
    const Record* record;
    std::size_t point;
  };

  ObjectiveRows rows() const { return {f, objective_count(*series)}; }

  const Series* series;   // the problem's first
  std::vector<double> f;  // minimised
  std::vector<Source> sources;
  std::vector<double> worst;  // of each objective, on any run's front
};

// In the order of the problems. Runs that are under way count too.
std::vector<BestFront> best_fronts(const Results& results);

}  // namespace memeplex
