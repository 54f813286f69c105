#pragma once

#include <array>
#include "models/missing_logs.h"
#include "models/mixture/mixture_log.h"
#include "models/model.h"
#include "store/results.h"
#include "wells/folds.h"

namespace memeplex {

// What every study that fits models to wells stores. A run is one fit. Variables and classes count
// from 1 here, and wells from 0.

// The validation label of the fit on all rows.
inline constexpr const char* kFinalFit = "final";

enum FitLabel { kModelLabel, kValidationLabel };

// Each curve's distribution is kept at this many equal steps of its rows.
inline constexpr std::size_t kQuantileSteps = 50;
using CurveQuantiles = std::array<double, kQuantileSteps + 1>;

struct FitSeries {
  std::uint64_t folds = stored(&folds, "folds", "fits in each repeat");
  bool selects = stored(&selects, "selects", "1 if it only chooses inputs");
  std::uint64_t target = stored(&target, "target", "a row of /texts/targets, if there are several",
                                {.older_files = 0});
};

struct FitData {
  struct CurveStatistics {
    double well, variable, rows, least, median, greatest, mean, deviation;
  };
  struct ZoneRows {
    double well, first_depth, last_depth, zone;
  };
  struct DrawnWell {
    double well, rows;
  };
  struct DrawnTop {
    double well, depth, base;
  };

  std::vector<std::uint64_t> row_counts =
      stored(&row_counts, "row_counts",
             "the rows of each of /texts/count_wells that met each of /texts/count_fates");
  std::vector<CurveStatistics> log_statistics = stored(
      &log_statistics, "log_statistics",
      "well (-1 for all), variable, rows, least, median, greatest, mean and standard deviation");
  std::vector<CurveQuantiles> log_quantiles =
      stored(&log_quantiles, "log_quantiles",
             "for each row of log_statistics, the values at 0, 2, ... 100% of its rows");
  std::vector<std::uint64_t> target_sizes =
      stored(&target_sizes, "target_sizes",
             "with several targets: how many numbers each has in each of /texts/target_fields",
             {.older_files = 0});
  std::vector<std::uint64_t> label_counts = stored(
      &label_counts, "label_counts", "how many of /texts/labels belong to each variable in turn");
  std::vector<ZoneRows> zone_rows = stored(&zone_rows, "zone_rows",
                                           "well, first depth, last depth and zone (a row of "
                                           "/texts/zones), for each stretch of rows in one zone",
                                           {.older_files = 0});
  std::vector<DrawnWell> drawn_wells =
      stored(&drawn_wells, "drawn_wells", "well and rows, for each well of drawn_logs",
             {.older_files = 0});
  std::vector<std::uint64_t> drawn_variables =
      stored(&drawn_variables, "drawn_variables", "the variables of drawn_logs, from 1",
             {.older_files = 0});
  LongList drawn_logs =
      stored(&drawn_logs, "drawn_logs",
             "thinned for composite logs: of each well its depths, then each variable",
             {.older_files = 0});
  std::vector<DrawnTop> drawn_tops = stored(
      &drawn_tops, "drawn_tops", "well, top and base of each of /texts/tops", {.older_files = 0});
};

struct HeldOutRow {
  std::size_t well() const { return count_in(well_number); }
  Subset subset() const { return static_cast<Subset>(subset_number); }

  double well_number, depth, measured, predicted, subset_number;
};

struct FitRun {
  double seconds = stored(&seconds, "seconds", "wall time");
  std::vector<double> training =
      stored(&training, "training",
             "of the training rows: in a regression the sums from which their scores follow; in a "
             "classification their confusion matrix, measured class after measured class");
  std::vector<HeldOutRow> predictions =
      stored(&predictions, "predictions",
             "for each held-out row: well (a row of /texts/wells), depth, measured, predicted, and "
             "subset (1 test, 2 validation, 3 blind); classes count from 1");
  std::vector<std::uint64_t> inputs =
      stored(&inputs, "inputs", "the model's inputs, as rows of /texts/variables counted from 1");
  LongList missing_logs = stored(
      &missing_logs, "missing_logs",
      "what a missing input is estimated by: for each group of inputs their numbers, lows, highs, "
      "means and covariances, each after its length",
      {.older_files = 0});
  std::vector<RecipeScore> recipes =
      stored(&recipes, "mixture",
             "method, logs, context, decay, Huber threshold, inner error and share, of each recipe "
             "of `auto` or `trees` and last of the mean",
             {.older_files = 0});
};

// The layout of such a study, whose own structs derive from those above.
StoredLayout fit_layout(const Schema& runs, const Schema& data);

// Fills `data`, and gives the lists of texts that go with it.
std::vector<TextList> describe_dataset(const Dataset& dataset, FitData& data);
CurveQuantiles target_quantiles(const Dataset& dataset);

// From places that count from 0 to the numbers that are stored, and back.
std::vector<std::uint64_t> counted_from_1(std::span<const std::size_t> places);
std::vector<std::size_t> places_in(std::span<const double> numbers);

// A kind's own arrays are stored end to end, each after its length.
LongList joined(const ModelArrays& arrays);
ModelArrays split_arrays(std::span<const double> numbers);

[[noreturn]] void refuse_stored_model();

MissingLogs stored_missing_logs(const Record& record);

// From a prediction for every row. `added` turns a class into its number.
std::vector<HeldOutRow> held_out_rows(const Dataset& dataset, const std::vector<Subset>& subsets,
                                      const std::vector<double>& predicted, double added = 0);

inline std::uint64_t folds_in(const Series& series) { return series.facts[&FitSeries::folds]; }
inline bool is_selection(const Series& series) { return series.facts[&FitSeries::selects]; }
inline bool is_final(const Series& series) { return series.labels[kValidationLabel] == kFinalFit; }

inline std::vector<std::size_t> stored_inputs(const Record& record) {
  return places_in(record[&FitRun::inputs]);
}

// The variables that a model's inputs count among, then the target.
std::vector<Variable> stored_variables(const Manifest& manifest);
bool is_synthetic(const Manifest& manifest);
// Whether the stored values of the target, and their errors, are logarithms to base 10.
bool has_log_target(const Manifest& manifest);
// The target's, or decades.
std::string_view error_unit(const Manifest& manifest);

inline bool has_zones(const Manifest& manifest) { return !manifest.text("zones").empty(); }

// Says in which zone a held-out row lies.
class ZoneFinder {
 public:
  explicit ZoneFinder(const Manifest& manifest);

  // A row of /texts/zones, or nothing.
  std::optional<std::size_t> operator()(const HeldOutRow& row) const;

 private:
  std::vector<FitData::ZoneRows> stretches_;
};

// Calls `visit(repeat, records)` for each repeat whose folds are all finished, counting from 1.
void each_repeat(const Results& results, const Series& series,
                 const std::function<void(std::uint64_t, std::span<const Record>)>& visit);

}  // namespace memeplex
