#pragma once

#include "studies/regression/record.h"

namespace memeplex {

struct Estimate {
  double value;
  double p10, p90;  // NaN for a model without a prediction interval
};

struct PossibleValues {
  Range physical;  // infinite where that is unknown
  bool are_logarithms = false;
};

// What the study's target can be. `data` is the study's setting of that name.
PossibleValues possible_values(const Dataset& dataset, const Setting& data);
PossibleValues possible_values(const Manifest& manifest);

// Turns what a fit gives into what is stored, scored and written: a value that the target can have,
// and its prediction interval. Every model's predictions pass through here, and do so again when
// they are read, since 0.1.0 stored them as they came.
class PredictionLimits {
 public:
  PredictionLimits(const RegressorState& fit, const PossibleValues& possible);
  PredictionLimits(const Record& fit, const PossibleValues& possible);

  double hold(double output) const { return limits_.hold(output); }
  // `width` is as in `Estimates`.
  Estimate operator()(double output, double width) const;
  // Of one of the record's own `predictions`.
  Estimate operator()(const HeldOutRow& row) const;

 private:
  RegressorState interval_;  // with only what `interval_at` needs
  Range limits_;
  std::span<const HeldOutRow> rows_;
  std::span<const double> widths_;
};

}  // namespace memeplex
