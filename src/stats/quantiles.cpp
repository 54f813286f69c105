#include "stats/quantiles.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numeric>

namespace memeplex {
namespace {

double order_statistic(std::vector<double>& values, std::ptrdiff_t rank) {
  if (values.empty()) return NAN;
  const auto nth = values.begin() + rank;
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace

std::size_t drop_missing(std::vector<double>& values) {
  return std::erase_if(values, [](double value) { return std::isnan(value); });
}

void sort_numbers(std::span<double> values) {
  boost::sort::pdqsort_branchless(values.begin(), values.end());
}

double lower_quantile(std::vector<double> values, double share) {
  drop_missing(values);
  return order_statistic(
      values, static_cast<std::ptrdiff_t>(share * static_cast<double>(std::ssize(values) - 1)));
}

double higher_median(std::vector<double> values) {
  drop_missing(values);
  return order_statistic(values, std::ssize(values) / 2);
}

double lower_quantile_of_sorted(std::span<const double> sorted, std::size_t step,
                                std::size_t steps) {
  return sorted[(sorted.size() - 1) * step / steps];
}

double quantile_of_sorted(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return sorted[below] + (place - static_cast<double>(below)) * (sorted[above] - sorted[below]);
}

double median_of_sorted(std::span<const double> sorted) {
  return std::midpoint(sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2]);
}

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
