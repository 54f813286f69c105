#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace memeplex {

struct Budget {
  enum Unit { kEvaluations, kIterations, kPerDimension };

  // In evaluations or iterations.
  Budget at(std::size_t dimension) const {
    return unit == kPerDimension ? Budget{kEvaluations, amount * dimension} : *this;
  }

  Unit unit = kEvaluations;
  std::uint64_t amount = 0;  // iterations do not include the first population
};

// Ends a run before its budget does. By default it is never met.
struct TargetError {
  bool is_met_by(double value) const { return value - least <= error && !disproves_least(value); }
  // Whether the value is better than the minimum by more than the target or round-off.
  bool disproves_least(double value) const {
    return least - value > std::fmax(error, 1e-9 * std::fmax(1, std::fabs(least)));
  }

  double least = 0;  // the objective's minimum
  double error = NAN;
};

}  // namespace memeplex
