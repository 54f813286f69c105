#include "stats/summary.h"

#include "stats/quantiles.h"

namespace memeplex {

Summary summarize(std::vector<double> values) {
  if (values.empty()) return {};
  sort_numbers(values);
  const std::size_t count = values.size();
  // Best values span 1e-308 to 1e308, and a double cannot hold their squares. Measuring from the
  // least makes the deviation of equal values exactly zero.
  const long double origin = values.front();
  long double mean = 0;
  for (const double value : values) mean += value - origin;
  mean /= count;
  long double squares = 0;
  for (const double value : values) squares += (value - origin - mean) * (value - origin - mean);
  return {static_cast<double>(origin + mean),
          count > 1 ? static_cast<double>(std::sqrt(squares / (count - 1))) : NAN, values.front(),
          median_of_sorted(values), values.back()};
}

}  // namespace memeplex
