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

void order_values(std::span<const double> values, std::span<std::uint32_t> order, double* keys) {
  const std::size_t count = values.size();
  const int position_bits = static_cast<int>(std::bit_width(count - 1));
  const std::uint64_t position_mask = (std::uint64_t{1} << position_bits) - 1;
  const int dropped_bits = 64 - kKeyBits + position_bits;
  const auto kept = [&](std::size_t position) { return ordinal(values[position]) >> dropped_bits; };
  sort_positions(order, position_mask, keys,
                 [&](std::size_t i) { return (kept(i) << position_bits) | i; });

  // Values that differ only in the dropped bits may be out of order: sort each such stretch again.
  const std::uint64_t dropped_mask = (std::uint64_t{1} << dropped_bits) - 1;
  for (std::size_t i = 1; i < count; ++i) {
    if (HWY_LIKELY(values[order[i - 1]] <= values[order[i]])) continue;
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

std::size_t find_least(std::span<const double> values, double sign) {
  const auto lesser = [](const Pack& a, const Pack& b) HWY_ATTR { return min(a, b); };
  Pack lanes = sign * values[0];
  std::size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes) lanes = min(lanes, sign * load(&values[i]));
  double least = reduce(lanes, lesser);
  for (; i < values.size(); ++i) least = std::min(least, sign * values[i]);
  // A run flushes a subnormal product to zero, so the same products must be searched.
  const auto signed_value = [sign](double value) { return sign * value; };
  return static_cast<std::size_t>(std::ranges::find(values, least, signed_value) - values.begin());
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
  order_.resize(values.size());
  keys_.resize(HWY_NAMESPACE::network_rows(values.size()) * kLanes);
  HWY_DYNAMIC_DISPATCH(order_values)(values, order_, keys_.data());
  return order_;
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
