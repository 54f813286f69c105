#pragma once

#include <algorithm>

#include "store/results.h"
#include "store/results_check.h"
#include "wells/folds.h"

namespace memeplex {

// What every study that fits models to wells stores. A run is one fit.

// The validation label of the fit on all rows.
inline constexpr const char* kFinalFit = "final";

enum FitLabel { kModelLabel, kValidationLabel };
enum FitFact { kFolds, kSelects };
enum FitData { kRowCounts, kLogStatistics, kLogQuantiles, kLabelCounts };
// A study's own fields follow these.
enum FitField { kFitSeconds, kTraining, kPredictions, kInputs, kFirstOwnField };

// Each curve's distribution is kept at this many equal steps of its rows.
inline constexpr std::size_t kQuantileSteps = 50;

// Sets the labels and fields, in the order above, and describes the data. `training` says what the
// study keeps of its training rows.
void describe_fits(const Dataset& dataset, const std::string& training, Manifest& manifest);

// Counts as a record keeps them; places count from 1 there.
template <class Count>
std::vector<double> as_numbers(const std::vector<Count>& counts, double added) {
  std::vector<double> numbers(counts.size());
  std::ranges::transform(counts, numbers.begin(),
                         [&](Count count) { return static_cast<double>(count) + added; });
  return numbers;
}

std::vector<std::size_t> places_in(std::span<const double> numbers);

// The field kPredictions, from a prediction for every row. `added` turns a class into its number.
std::vector<double> held_out_table(const Dataset& dataset, const std::vector<Subset>& subsets,
                                   const std::vector<double>& predicted, double added = 0);

inline std::uint64_t folds_in(const Series& series) { return count_in(series.facts[kFolds][0]); }
inline bool is_selection(const Series& series) { return series.facts[kSelects][0] != 0; }
inline bool is_final(const Series& series) { return series.labels[kValidationLabel] == kFinalFit; }

struct HeldOutRow {
  std::size_t well;
  double depth, measured, predicted;
  Subset subset;
};

void each_prediction(const Record& record, const std::function<void(const HeldOutRow&)>& visit);
inline std::vector<std::size_t> stored_inputs(const Record& record) {
  return places_in(record[kInputs]);
}
// The variables that a model's inputs count among, then the target.
std::vector<Variable> stored_variables(const Manifest& manifest);
bool is_synthetic(const Manifest& manifest);

// Calls `visit(repeat, records)` for each repeat whose folds are all finished, counting from 1.
void each_repeat(const Results& results, const Series& series,
                 const std::function<void(std::uint64_t, std::span<const Record>)>& visit);

// Returns the study's data.
RecordCheck check_fit_data(const ResultsCheck& check);
void check_fit(const ResultsCheck& check, const RecordCheck& run);
// TEMPORARY
StoredLayout layout_from(const Manifest& m);

}  // namespace memeplex
