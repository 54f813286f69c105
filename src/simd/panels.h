#pragma once

#include "simd/points.h"

namespace memeplex {

// A matrix in panels of eight columns, all zero at first. The packs of a panel follow one another
// row by row, so a product that goes down a large matrix reads its memory in order.
class Panels {
 public:
  Panels(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), data_(rows * padded(columns)) {}

  // From one panel to the next.
  std::size_t apart() const { return rows_ * kLanes; }
  // The pack of row i that begins at column j.
  double* pack(std::size_t i, std::size_t j) { return data_.data() + j * rows_ + i * kLanes; }
  const double* pack(std::size_t i, std::size_t j) const {
    return data_.data() + j * rows_ + i * kLanes;
  }
  double& operator()(std::size_t i, std::size_t j) { return pack(i, j - j % kLanes)[j % kLanes]; }
  double operator()(std::size_t i, std::size_t j) const {
    return pack(i, j - j % kLanes)[j % kLanes];
  }
  // What it then holds is unspecified.
  void resize(std::size_t rows) {
    rows_ = rows;
    data_.resize(rows * padded(columns_));
  }

  // Row by row, as `Points` are.
  void serialize(Archive& archive) {
    for (std::size_t i = 0; i < rows_; ++i) {
      for (std::size_t j = 0; j < columns_; j += kLanes) archive.array(pack(i, j), kLanes);
    }
  }

 private:
  std::size_t rows_;
  std::size_t columns_;
  Aligned<double> data_;
};

}  // namespace memeplex
