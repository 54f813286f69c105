#pragma once

#include "studies/regression/record.h"

namespace memeplex {

struct Estimate {
  double value;
  double p10, p90;  // NaN for a model without a prediction interval
};

// What the study's target can physically be; infinite where that is unknown. `data` is the study's
// setting of that name.
Range possible_values(const Dataset& dataset, const Setting& data);
Range possible_values(const Manifest& manifest);

// Turns what a fit gives into what is stored, scored and written: a value that the target can have,
// and its prediction interval. Every model's predictions pass through here, and do so again when
// they are read, since 0.1.0 stored them as they came.
class PredictionLimits {
 public:
  PredictionLimits(const RegressorState& fit, Range possible);
  PredictionLimits(const Record& fit, Range possible)
      : PredictionLimits(stored_interval(fit), possible) {}

  double hold(double output) const { return limits_.hold(output); }
  Estimate operator()(double output) const;

 private:
  RegressorState interval_;  // with only what `interval_at` needs
  Range limits_;
};

}  // namespace memeplex
