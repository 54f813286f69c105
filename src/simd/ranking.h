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
  // The same in half the time, if they are whole numbers from -8,000 times their count to 0.
  std::span<const std::uint32_t> order_whole(std::span<const double> values);

 private:
  std::uint32_t* room_for(std::size_t count);

  Aligned<double> keys_;
  Aligned<std::uint32_t> order_;
};

// The same, for one use.
std::vector<std::uint32_t> ranked(std::span<const double> values);

// 0 to count - 1 in a random order.
std::vector<std::uint32_t> shuffled(std::size_t count, Key key);

// The first position of the least or the greatest value. There must be a value, and no NaN.
std::size_t position_of_least(std::span<const double> values);
std::size_t position_of_greatest(std::span<const double> values);

// How many whole packs in a row, from the first, hold only finite values of at least `least`.
std::size_t packs_not_below(std::span<const double> values, double least);

}  // namespace memeplex
