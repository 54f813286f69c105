#pragma once

#include <boost/align/aligned_allocator_adaptor.hpp>
#include <cstddef>
#include <span>
#include <vector>

#include "base/archive.h"
#include "base/block.h"

namespace memeplex {

// Vector code always works on this many doubles at once, whatever the processor's own width.
inline constexpr std::size_t kLanes = 8;

constexpr std::size_t padded(std::size_t count) { return (count + kLanes - 1) / kLanes * kLanes; }

// From plain malloc: with memalign, glibc seldom reuses a freed block, and memory creeps up.
template <class T>
using Aligned = std::vector<
    T, boost::alignment::aligned_allocator_adaptor<std::allocator<T>, kLanes * sizeof(double)>>;

// A view of points, one to a row. Each row is padded to whole packs of lanes.
struct Batch {
  double* data = nullptr;
  std::size_t count = 0;
  std::size_t dimension = 0;

  std::size_t stride() const { return padded(dimension); }
  double* operator[](std::size_t i) const { return data + i * stride(); }
  std::span<double> point(std::size_t i) const { return {(*this)[i], dimension}; }
  Batch slice(std::size_t first, std::size_t size) const {
    return {(*this)[first], size, dimension};
  }
};

// Storage for a batch, all zero at first.
class Points {
 public:
  // One spare pack lets a kernel read each coordinate's right-hand neighbour.
  Points(std::size_t count, std::size_t dimension)
      : count_(count),
        dimension_(dimension),
        stride_(padded(dimension)),
        data_(count * stride_ + kLanes) {}

  std::size_t size() const { return count_; }
  std::size_t dimension() const { return dimension_; }
  std::size_t stride() const { return stride_; }
  double* operator[](std::size_t i) { return data_.data() + i * stride_; }
  const double* operator[](std::size_t i) const { return data_.data() + i * stride_; }
  std::span<const double> point(std::size_t i) const { return {(*this)[i], dimension_}; }
  // Keeps the first rows. What further rows hold is unspecified, but their padding is zero.
  void resize(std::size_t count) {
    count_ = count;
    data_.resize(count * stride_ + kLanes);
  }
  Batch batch() { return {data_.data(), count_, dimension_}; }

  void serialize(Archive& archive) { archive.array(data_.data(), count_ * stride_); }

 private:
  std::size_t count_;
  std::size_t dimension_;
  std::size_t stride_;
  Aligned<double> data_;
};

// The search space. Its padding has zero width, which keeps the padding of points at zero.
struct Box {
  Box() = default;
  Box(std::size_t coordinates, double lowest, double highest)
      : dimension(coordinates), low(coordinates, lowest), high(coordinates, highest) {
    low.resize(padded(dimension));
    high.resize(padded(dimension));
  }

  // `share` of each coordinate's range.
  Aligned<double> widths(double share) const {
    Aligned<double> result(low.size());
    for (std::size_t j = 0; j < dimension; ++j) result[j] = share * (high[j] - low[j]);
    return result;
  }

  std::size_t dimension = 0;
  Aligned<double> low;
  Aligned<double> high;
};

}  // namespace memeplex
