#pragma once

#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace memeplex::portfolio {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;  // by rows

inline double dot(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

inline double norm(std::span<const double> a) { return std::sqrt(dot(a, a)); }

// y += factor x.
inline void add(Vector& y, double factor, std::span<const double> x) {
  for (std::size_t j = 0; j < y.size(); ++j) y[j] += factor * x[j];
}

inline Vector times(double factor, Vector x) {
  for (double& one : x) one *= factor;
  return x;
}

inline std::size_t rounded_up(std::size_t count, std::size_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

}  // namespace memeplex::portfolio
