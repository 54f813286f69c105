#include "stats/sorting.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>

namespace memeplex {

std::size_t drop_missing(std::vector<double>& values) {
  return std::erase_if(values, [](double value) { return std::isnan(value); });
}

void sort_numbers(std::span<double> values) {
  boost::sort::pdqsort_branchless(values.begin(), values.end());
}

double lower_quantile(std::vector<double> values, double share) {
  drop_missing(values);
  if (values.empty()) return NAN;
  const auto nth =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

double quantile_of_sorted(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return sorted[below] + (place - static_cast<double>(below)) * (sorted[above] - sorted[below]);
}

double interpolate(std::span<const double> xs, std::span<const double> ys, double x) {
  const std::size_t above = std::ranges::upper_bound(xs, x) - xs.begin();
  if (above == 0 || above == xs.size()) return ys[above == 0 ? 0 : above - 1];
  return ys[above - 1] +
         (x - xs[above - 1]) / (xs[above] - xs[above - 1]) * (ys[above] - ys[above - 1]);
}

}  // namespace memeplex
