#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace memeplex {

// The rotations of the suites. Stored by columns, as their kernel reads them.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), data_(rows * columns) {}

  bool empty() const { return data_.empty(); }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  const double* data() const { return data_.data(); }
  double& operator()(std::size_t i, std::size_t j) { return data_[j * rows_ + i]; }
  double operator()(std::size_t i, std::size_t j) const { return data_[j * rows_ + i]; }
  std::span<double> column(std::size_t j) { return {&data_[j * rows_], rows_}; }
  std::span<const double> column(std::size_t j) const { return {&data_[j * rows_], rows_}; }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<double> data_;
};

Matrix operator*(const Matrix& a, const Matrix& b);

// The diagonal matrix of `scales` times `matrix`.
Matrix scale_rows(std::span<const double> scales, Matrix matrix);

// i / (count - 1) for each i, from 0 to 1.
std::vector<double> ramp(std::size_t count);
// Numbers from 1 to `last` in equal ratios.
std::vector<double> geometric_ramp(std::size_t count, double last);

}  // namespace memeplex
