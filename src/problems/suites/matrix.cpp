#include "problems/suites/matrix.h"

#include "simd/elementary.h"

namespace memeplex {

Matrix operator*(const Matrix& a, const Matrix& b) {
  Matrix product(a.rows(), b.columns());
  for (std::size_t j = 0; j < b.columns(); ++j) {
    for (std::size_t k = 0; k < a.columns(); ++k) {
      const double factor = b(k, j);
      for (std::size_t i = 0; i < a.rows(); ++i) product(i, j) += a(i, k) * factor;
    }
  }
  return product;
}

Matrix scale_rows(std::span<const double> scales, Matrix matrix) {
  for (std::size_t j = 0; j < matrix.columns(); ++j) {
    for (std::size_t i = 0; i < matrix.rows(); ++i) matrix(i, j) *= scales[i];
  }
  return matrix;
}

std::vector<double> ramp(std::size_t count) {
  std::vector<double> steps(count);
  for (std::size_t i = 1; i < count; ++i)
    steps[i] = static_cast<double>(i) / static_cast<double>(count - 1);
  return steps;
}

std::vector<double> geometric_ramp(std::size_t count, double last) {
  std::vector<double> steps = ramp(count);
  for (double& step : steps) step = portable_pow(last, step);
  return steps;
}

}  // namespace memeplex
