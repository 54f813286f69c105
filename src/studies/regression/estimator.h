#pragma once

#include "studies/regression/record.h"

namespace memeplex {

struct Estimate {
  double value;
  double p10, p90;  // NaN for a model without a band
};

// What the study's target can physically be; infinite where that is unknown.
Range possible_values(const Manifest& manifest);

// Turns what a stored fit gives into what is scored and written: a value that the target can have,
// and its band. Every model's predictions pass through here.
class Estimator {
 public:
  Estimator(const Record& fit, Range possible);

  Estimate operator()(double output) const;

 private:
  Model band_;
  Range limits_;
};

}  // namespace memeplex
