#pragma once

#include "models/ensemble/prediction_interval.h"
#include "models/mixture/inner_validation.h"

// What a mixture learns from its errors in the inner folds. `held_out` has those folds' outputs.

namespace memeplex {

// The reach in steps that errs least, if it gains enough.
std::size_t choose_smoothing(const MixtureRows& inner, const Columns& held_out,
                             const std::vector<double>& places);

// Takes logs and neighbours away from held-out rows, to learn how large the errors are without
// them. It sets the mixture's `error_sizes` and `width_alone`, and a classification's
// `calibration`.
void learn_uncertainty(const FoldModels& models, const LogTable& table, const Columns& held_out,
                       Key key, Mixture& mixture);

// For rows of width 1, in the target's unit.
PredictionInterval learn_interval(const MixtureRows& inner, const std::vector<double>& held_out,
                                  const std::vector<double>& widths);

// The mean squared error, and then the same with each variable shuffled within each fold.
std::vector<double> permuted_errors(const FoldModels& models,
                                    const std::vector<std::size_t>& variables, Key key);

}  // namespace memeplex
