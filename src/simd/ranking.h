#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/hash.h"
#include "simd/points.h"

namespace memeplex {

// Orders values from least to greatest, and equal values by position. It keeps its buffers, since
// frog-leaping sorts after every few evaluations.
class Ranking {
 public:
  // The positions of `values` in order, valid until the next call. No value may be NaN.
  std::span<const std::uint32_t> order(std::span<const double> values);

 private:
  Aligned<double> keys_;
  std::vector<std::uint32_t> order_;
};

// The same, for one use.
std::vector<std::uint32_t> ranked(std::span<const double> values);

// 0 to count - 1 in a random order.
std::vector<std::uint32_t> shuffled(std::size_t count, Key key);

// The first position of the least or the greatest value. There must be a value, and no NaN.
std::size_t position_of_least(std::span<const double> values);
std::size_t position_of_greatest(std::span<const double> values);

}  // namespace memeplex
