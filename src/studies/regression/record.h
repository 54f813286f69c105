#pragma once

#include "models/model.h"
#include "models/well_check.h"
#include "stats/prediction_errors.h"
#include "studies/fits/record.h"
#include "studies/regression/selection.h"

namespace memeplex {

// What a regression study stores.

enum RegressionField {
  kInputRanges = kFirstOwnField,
  kTargetRange,
  kBounded,
  kHidden,
  kWeights,
  kGrades,
  kSwarmCurve,
  kDescentCurve,
  kShapes,
  kSubsets,
  kSlopes,
  kTrends,
  kWindows,
  kBand,
  kLimits,
  kRecipes,
  kInnerRmse,
  kShuffledRmse
};

// Follows the data of every study that fits models.
inline constexpr std::size_t kWellCheck = kLabelCounts + 1;
inline constexpr std::size_t kRecipeColumns = 6;

// Sets the labels and fields, in the order above, and describes the data.
void describe_regression(const Dataset& dataset, const std::vector<Misfit>& misfits,
                         Manifest& manifest);

struct Fit {
  Model model;
  SelectedFeatures chosen;
  Trained trained;
  // An ensemble's, in the target's unit.
  std::vector<double> recipes;  // as the field of that name
  double inner_rmse = NAN;
  std::vector<double> shuffled_rmse;
};

Record regression_record(const Fit& fit, const Dataset& dataset, const std::vector<Subset>& subsets,
                         double seconds);
Record selection_record(const SelectedFeatures& chosen, double seconds);

Model stored_model(const Record& record);
// With only what `band_at` needs.
Model stored_band(const Record& record);
std::vector<Misfit> stored_misfits(const Manifest& manifest);
Errors stored_training_errors(const Record& record);

StoredLayout regression_layout();
void check_regression(const ResultsCheck& check);

}  // namespace memeplex
