#pragma once

#include "data/dataset.h"
#include "learning/model.h"
#include "report/statistics.h"
#include "store/results.h"

namespace memeplex {

// What a regression study stores. A run is one fit: fold f of repeat r is run r * folds + f.

enum RegressionLabel { kModelLabel, kValidationLabel };
enum RegressionFact { kFolds };
enum RegressionField {
  kFitSeconds,
  kTraining,
  kPredictions,
  kInputs,
  kInputRanges,
  kTargetRange,
  kBounded,
  kHidden,
  kWeights,
  kGrades,
  kCurve
};

// Sets the labels and fields, in the order above, and the texts that describe the data.
void describe_regression(const Dataset& dataset, Manifest& manifest);

struct Fit {
  Model model;
  std::vector<double> grades;
  std::vector<double> curve;  // epoch and scaled mean squared error, in turn
};

Record regression_record(const Fit& fit, const Dataset& dataset, const std::vector<bool>& held_out,
                         double seconds);

Model stored_model(const Record& record);
Errors stored_training_errors(const Record& record);
// The variables that a model's inputs count among, then the target.
std::vector<Variable> stored_variables(const Manifest& manifest);
bool is_synthetic(const Manifest& manifest);

}  // namespace memeplex
