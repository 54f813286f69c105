#pragma once

#include "studies/fits/log_figures.h"
#include "studies/regression/final_fits.h"

namespace memeplex {

// Held-out rows as they are scored: held within their limits, and logarithms if the target is one.
class HeldOutValues {
 public:
  explicit HeldOutValues(const Report& report);

  struct Value {
    double depth, measured;
    Estimate estimate;
    Subset subset;
  };

  // In the study's order of wells, each from the top down.
  std::vector<Value> of(const std::vector<HeldOutWell>& wells) const;
  ScoredWell scored(const HeldOutWell& well) const;

  const Variable target;

 private:
  void append(std::vector<Value>& values, const HeldOutWell& well) const;

  ScoredFits fits_;
  std::string error_unit_;
};

}  // namespace memeplex
