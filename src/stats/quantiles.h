#pragma once

#include <span>
#include <vector>

// Order statistics. The definitions go by the names of NumPy's methods.

namespace memeplex {

// Removes each NaN, and returns how many there were.
std::size_t drop_missing(std::vector<double>& values);

// For long columns. No value may be NaN.
void sort_numbers(std::span<double> values);

// "lower" and "higher", of the values that are not NaN; NaN if there are none.
double lower_quantile(std::vector<double> values, double share);
double higher_median(std::vector<double> values);

// These three need a value, and no NaN.
// "lower" at step / steps, in whole numbers, so that round-off cannot move it.
double lower_quantile_of_sorted(std::span<const double> sorted, std::size_t step,
                                std::size_t steps);
// "linear".
double quantile_of_sorted(std::span<const double> sorted, double share);
// "midpoint", which cannot overflow.
double median_of_sorted(std::span<const double> sorted);

// "linear" quantiles of any values: NaN is left out, and infinities count.
class Quantiles {
 public:
  explicit Quantiles(std::vector<double> values);

  // NaN if there are no values.
  double at(double share) const;
  const std::vector<double>& sorted() const { return sorted_; }

 private:
  std::vector<double> sorted_;
};

}  // namespace memeplex
