#pragma once

#include "simd/points.h"

namespace memeplex {

// A matrix in panels as wide as a pack, all zero at first. The packs of a panel follow one another
// row by row, so a product that goes down a large matrix reads its memory in order.
template <class T>
class Panels {
 public:
  static constexpr std::size_t kColumns = kLanes * sizeof(double) / sizeof(T);
  static constexpr std::size_t whole(std::size_t columns) {
    return (columns + kColumns - 1) / kColumns * kColumns;
  }

  Panels(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), data_(rows * whole(columns)) {}

  std::size_t columns() const { return columns_; }
  // From one panel to the next.
  std::size_t apart() const { return rows_ * kColumns; }
  // The pack of row i that begins at column j.
  T* pack(std::size_t i, std::size_t j) { return data_.data() + j * rows_ + i * kColumns; }
  const T* pack(std::size_t i, std::size_t j) const {
    return data_.data() + j * rows_ + i * kColumns;
  }
  T& operator()(std::size_t i, std::size_t j) { return pack(i, j - j % kColumns)[j % kColumns]; }
  T operator()(std::size_t i, std::size_t j) const {
    return pack(i, j - j % kColumns)[j % kColumns];
  }
  // What it then holds is unspecified.
  void resize(std::size_t rows) {
    rows_ = rows;
    data_.resize(rows * whole(columns_));
  }

  // Row by row, as `Points` are.
  void serialize(Archive& archive) {
    for (std::size_t i = 0; i < rows_; ++i) {
      for (std::size_t j = 0; j < columns_; j += kColumns) archive.array(pack(i, j), kColumns);
    }
  }

 private:
  std::size_t rows_;
  std::size_t columns_;
  Aligned<T> data_;
};

}  // namespace memeplex
