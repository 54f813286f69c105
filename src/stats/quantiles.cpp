#include "stats/quantiles.h"

#include <algorithm>
#include <cmath>

#include "stats/sorting.h"

namespace memeplex {

Quantiles::Quantiles(std::vector<double> values) : sorted_(std::move(values)) {
  drop_missing(sorted_);
  std::ranges::sort(sorted_);
}

double Quantiles::at(double share) const {
  if (sorted_.empty()) return NAN;
  const double place = share * static_cast<double>(sorted_.size() - 1);
  const double above = sorted_[static_cast<std::size_t>(std::ceil(place))];
  return std::isinf(above) || place == std::floor(place) ? above
                                                         : quantile_of_sorted(sorted_, share);
}

}  // namespace memeplex
