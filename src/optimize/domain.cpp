#include "optimize/domain.h"

#include <algorithm>
#include <cmath>

namespace memeplex {

double Constraints::excess(std::size_t k, double value) const {
  if (std::isnan(value)) return HUGE_VAL;
  return std::max(0.0, k < inequalities ? value : std::abs(value) - tolerance);
}

double Constraints::violation(std::span<const double> row) const {
  double sum = 0;
  for (std::size_t k = 0; k < row.size(); ++k) sum += excess(k, row[k]);
  return sum;
}

double Constraints::penalized(double value, std::span<const double> row) const {
  for (std::size_t k = 0; k < row.size(); ++k) {
    const double missed = excess(k, row[k]);
    value += *penalty * (penalty_power == 2 ? missed * missed : missed);
  }
  return std::isfinite(value) ? value : HUGE_VAL;
}

}  // namespace memeplex
