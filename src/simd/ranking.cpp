#include "simd/ranking.h"

#include <algorithm>
#include <bit>

#include "simd/random.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/ranking.cpp"
#include <hwy/foreach_target.h>

#include "simd/sorting_network-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Keys are sorted as positive doubles, since AVX2 has no minimum of 64-bit integers. That leaves
// 62 bits, which hold some of a value's bits above its position.
constexpr int kKeyBits = 62;
constexpr std::uint64_t kLeastKey = std::uint64_t{1} << 52;

// An integer that rises with the value. Adding zero makes -0 equal to 0.
HWY_INLINE std::uint64_t ordinal(double value) {
  const auto bits = std::bit_cast<std::int64_t>(value + 0.0);
  return static_cast<std::uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
}

// Writes the positions in the low bits of `key(0)`, `key(1)` ... to `order`, by rising key.
template <class MakeKey>
HWY_INLINE void sort_positions(std::span<std::uint32_t> order, std::uint64_t position_mask,
                               double* keys, MakeKey key) {
  const std::size_t count = order.size();
  const std::size_t rows = network_rows(count);
  for (std::size_t i = 0; i < count; ++i) keys[i] = std::bit_cast<double>(key(i) + kLeastKey);
  std::fill(keys + count, keys + rows * kLanes, 0x1p100);
  sort_down_lanes(keys, rows);
  for (std::size_t lane = 0, first = 0; first < count; ++lane, first += rows) {
    const std::size_t filled = std::min(rows, count - first);
    for (std::size_t row = 0; row < filled; ++row) {
      order[first + row] = std::bit_cast<std::uint64_t>(keys[row * kLanes + lane]) & position_mask;
    }
  }
}

// Up to this many values, comparing each with all is quicker than the network.
constexpr std::size_t kMostCounted = 64 / kParts;

// The pack of values from `first`. Lanes beyond the last value are unspecified.
HWY_INLINE Pack load_first(std::span<const double> values, std::size_t first) {
  if (first + kLanes <= values.size()) return load(&values[first]);
  Pack pack = 0.0;
  Pack position = lane_numbers();
  for (std::size_t i = first; i < values.size(); ++i, position = position - 1.0)
    pack = select(position == 0.0, values[i], pack);
  return pack;
}

// Adds one in the lanes of the mask.
HWY_INLINE Words count_up(const Words& counts, const Mask& mask) {
  MEMEPLEX_BY_PART(
      Words,
      hn::Sub(counts.part[p], hn::BitCast(WordTag(), hn::VecFromMask(RealTag(), mask.part[p]))));
}

// For the `kPacks` packs of values from `first`, how many of all the values are less.
template <std::size_t kPacks>
HWY_INLINE void count_lesser(std::span<const double> values, std::size_t first,
                             std::uint64_t* lesser) {
  Pack own[kPacks];
  Words counts[kPacks];
  for (std::size_t k = 0; k < kPacks; ++k) {
    own[k] = load_first(values, first + k * kLanes);
    counts[k] = 0;
  }
  for (const double value : values) {
    for (std::size_t k = 0; k < kPacks; ++k) counts[k] = count_up(counts[k], value < own[k]);
  }
  for (std::size_t k = 0; k < kPacks; ++k) counts[k].store(lesser + first + k * kLanes);
}

HWY_INLINE void order_by_counting(std::span<const double> values, std::span<std::uint32_t> order) {
  std::uint64_t lesser[kMostCounted + 2 * kLanes];
  std::size_t first = 0;
  for (; kParts == 1 && first + 2 * kLanes < values.size(); first += 4 * kLanes)
    count_lesser<4>(values, first, lesser);
  for (; first < values.size(); first += 2 * kLanes) count_lesser<2>(values, first, lesser);
  // Equal values have the same count, and each takes the first free place from there.
  std::uint64_t free = UINT64_MAX;
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    const std::uint64_t later = free & UINT64_MAX << lesser[i];
    order[std::countr_zero(later)] = i;
    free ^= later & -later;
  }
}

// The first place from `from` on whose value is less than the one before, or the end.
HWY_NOINLINE std::size_t next_fall(std::span<const double> values,
                                   std::span<const std::uint32_t> order, std::size_t from) {
  double before = values[order[from - 1]];
#pragma GCC unroll 4
  for (; from < order.size(); ++from) {
    const double value = values[order[from]];
    if (value < before) break;
    before = value;
  }
  return from;
}

HWY_NOINLINE void order_by_network(std::span<const double> values, std::span<std::uint32_t> order,
                                   double* keys) {
  const std::size_t count = values.size();
  const int position_bits = static_cast<int>(std::bit_width(count - 1));
  const std::uint64_t position_mask = (std::uint64_t{1} << position_bits) - 1;
  const int dropped_bits = 64 - kKeyBits + position_bits;
  const auto kept = [&](std::size_t position) { return ordinal(values[position]) >> dropped_bits; };
  sort_positions(order, position_mask, keys,
                 [&](std::size_t i) { return (kept(i) << position_bits) | i; });

  // Values that differ only in the dropped bits may be out of order: sort each such stretch again.
  const std::uint64_t dropped_mask = (std::uint64_t{1} << dropped_bits) - 1;
  for (std::size_t i = next_fall(values, order, 1); i < count;
       i = next_fall(values, order, i + 1)) {
    const std::uint64_t shared = kept(order[i]);
    std::size_t first = i - 1;
    while (first > 0 && kept(order[first - 1]) == shared) --first;
    while (i + 1 < count && kept(order[i + 1]) == shared) ++i;
    const std::span<std::uint32_t> stretch = order.subspan(first, i + 1 - first);
    sort_positions(stretch, position_mask, keys, [&](std::size_t k) {
      return ((ordinal(values[stretch[k]]) & dropped_mask) << position_bits) | stretch[k];
    });
  }
}

void order_values(std::span<const double> values, std::span<std::uint32_t> order, double* keys) {
  if (values.size() <= kMostCounted) return order_by_counting(values, order);
  order_by_network(values, order, keys);
}

std::size_t find_least(std::span<const double> values, double sign) {
  const auto lesser = [](const Pack& a, const Pack& b) HWY_ATTR { return min(a, b); };
  Pack lanes = sign * values[0];
  std::size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes) lanes = min(lanes, sign * load(&values[i]));
  double least = reduce(lanes, lesser);
  for (; i < values.size(); ++i) least = std::min(least, sign * values[i]);
  // A run flushes a subnormal product to zero, so the same products must be searched.
  for (i = 0; i < values.size() && sign * values[i] != least;) ++i;
  return i;
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(order_values);
HWY_EXPORT(find_least);

std::size_t position_of_least(std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(find_least)(values, 1);
}

std::size_t position_of_greatest(std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(find_least)(values, -1);
}

std::span<const std::uint32_t> Ranking::order(std::span<const double> values) {
  if (values.empty()) return {};
  if (order_.size() < values.size()) {
    order_.resize(values.size());
    keys_.resize(HWY_NAMESPACE::network_rows(values.size()) * kLanes);
  }
  const std::span<std::uint32_t> order(order_.data(), values.size());
  HWY_DYNAMIC_DISPATCH(order_values)(values, order, keys_.data());
  return order;
}

std::vector<std::uint32_t> ranked(std::span<const double> values) {
  Ranking ranking;
  const std::span<const std::uint32_t> order = ranking.order(values);
  return {order.begin(), order.end()};
}

std::vector<std::uint32_t> shuffled(std::size_t count, Key key) {
  std::vector<double> lots(count);
  Random(key).uniforms(lots);
  return ranked(lots);
}

}  // namespace memeplex
#endif
