#pragma once

#include <vector>

namespace memeplex {

class Quantiles {
 public:
  // NaN is left out; infinities count.
  explicit Quantiles(std::vector<double> values);

  // Interpolated as NumPy does by default. NaN if there are no values.
  double at(double share) const;
  const std::vector<double>& sorted() const { return sorted_; }

 private:
  std::vector<double> sorted_;
};

}  // namespace memeplex
