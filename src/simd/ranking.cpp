#include "simd/ranking.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "simd/random.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/ranking.cpp"
#include <hwy/foreach_target.h>

#include "simd/sorting_network-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Adds one in the lanes of the mask, which as integers are -1.
HWY_INLINE Words count_up(const Words& counts, const Mask& mask) {
  Words sums;
  for (std::size_t p = 0; p < kParts; ++p) {
    sums.part[p] =
        hn::Sub(counts.part[p], hn::BitCast(WordTag(), hn::VecFromMask(RealTag(), mask.part[p])));
  }
  return sums;
}

// Up to a pack of values, each is compared with all.
HWY_INLINE void order_by_counting(std::span<const double> values, std::uint32_t* order) {
  Pack own = 0.0;
  Pack position = lane_numbers();
  for (const double value : values) {
    own = select(position == 0.0, value, own);
    position = position - 1.0;
  }
  Words counts = 0;
  for (const double value : values) counts = count_up(counts, value < own);
  std::uint64_t lesser[kLanes];
  counts.store(lesser);
  // Equal values have the same count, and each takes the first free place from there.
  std::uint64_t free = UINT64_MAX;
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    const std::uint64_t later = free & UINT64_MAX << lesser[i];
    order[std::countr_zero(later)] = i;
    free ^= later & -later;
  }
}

// The first place from `from` on whose value is less than the one before, or the end.
HWY_INLINE std::size_t next_fall(std::span<const double> values, const std::uint32_t* order,
                                 std::size_t from) {
  double before = values[order[from - 1]];
  for (; from + 4 <= values.size(); from += 4) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      const double value = values[order[from + i]];
      if (value < before) return from + i;
      before = value;
    }
  }
  for (; from < values.size() && !(values[order[from]] < before); ++from)
    before = values[order[from]];
  return from;
}

// A short key has 32 bits: the highest of a value's code, above its position. Beyond this many
// positions, too few are left for the code.
constexpr std::size_t kMostShortKeys = 512;
// Without vectors short keys gain nothing, and GCC 12.2 numbers them wrongly.
constexpr bool kHasVectors = HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128;

// Sorts by `code(values)`, whose low 32 bits count. There must be a whole pack of values.
template <class Code>
HWY_INLINE void order_by_short_keys(std::span<const double> values, std::uint32_t* order,
                                    Code code) {
  const std::size_t size = network_size(values.size());
  const std::uint64_t position_mask = size - 1;
  alignas(64) std::uint32_t keys[kMostShortKeys];
  auto positions = lane_numbers<Words>();
  std::size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes, positions = positions + kLanes)
    store_low_halves((code(load(&values[i])) & ~position_mask) | positions, keys + i);
  if (i < values.size()) {
    // The last pack overlaps the one before, whose values get the greatest key in it.
    const std::size_t last = values.size() - kLanes;
    const Words key = (code(load(&values[last])) & ~position_mask) | (lane_numbers<Words>() + last);
    store_low_halves(
        to_words(select(first_lanes(i - last), from_words(Words(UINT32_MAX)), from_words(key))),
        keys + i);
    i += kLanes;
  }
  for (; i < size; i += kLanes) store_low_halves(Words(UINT32_MAX), keys + i);
  SortingNetwork<std::uint32_t>::sort(keys, size, order);
  for (i = 0; i < values.size(); i += Indices::kCount)
    (Indices::load(order + i) & position_mask).store(order + i);
}

// There must be a whole pack of values.
HWY_INLINE double least_of(std::span<const double> values) {
  Pack lanes = load(&values[values.size() - kLanes]);
  for (std::size_t i = 0; i + kLanes < values.size(); i += kLanes)
    lanes = min(lanes, load(&values[i]));
  return reduce(lanes, [](const Pack& a, const Pack& b) HWY_ATTR { return min(a, b); });
}

// Sorts by the leading bits of each value's distance from the least, and then moves back the few
// that those bits did not tell apart. False if they are too many.
HWY_INLINE bool order_roughly(std::span<const double> values, std::uint32_t* order) {
  const Pack least = least_of(values);
  order_by_short_keys(values, order, [&](const Pack& pack) MEMEPLEX_INLINED {
    return shift_right<31>(to_words(pack - least));
  });
  std::size_t moves = 0;
  for (std::size_t i = 0; (i = next_fall(values, order, i + 1)) < values.size();) {
    const std::uint32_t moved = order[i];
    std::size_t place = i;
    for (; place > 0 && values[moved] < values[order[place - 1]]; --place)
      order[place] = order[place - 1];
    order[place] = moved;
    moves += i - place;
    if (moves > values.size()) return false;
  }
  return true;
}

// Long keys are sorted as positive doubles, since AVX2 has no minimum of 64-bit integers. That
// leaves 62 bits, which hold some of a value's bits above its position.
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
  const std::size_t size = network_size(count);
  for (std::size_t i = 0; i < count; ++i) keys[i] = std::bit_cast<double>(key(i) + kLeastKey);
  std::fill(keys + count, keys + size, 0x1p100);
  SortingNetwork<double>::sort(keys, size, keys + size);
  for (std::size_t i = 0; i < count; ++i) order[i] = to_words(keys[size + i]) & position_mask;
}

HWY_NOINLINE void order_by_long_keys(std::span<const double> values, std::uint32_t* order,
                                     Aligned<double>& keys) {
  const std::size_t count = values.size();
  keys.resize(std::max(keys.size(), 2 * network_size(count)));
  const int position_bits = static_cast<int>(std::bit_width(count - 1));
  const std::uint64_t position_mask = (std::uint64_t{1} << position_bits) - 1;
  const int dropped_bits = 64 - kKeyBits + position_bits;
  const auto kept = [&](std::size_t position) { return ordinal(values[position]) >> dropped_bits; };
  sort_positions({order, count}, position_mask, keys.data(),
                 [&](std::size_t i) { return (kept(i) << position_bits) | i; });

  // Values that differ only in the dropped bits may be out of order: sort each such stretch again.
  const std::uint64_t dropped_mask = (std::uint64_t{1} << dropped_bits) - 1;
  for (std::size_t i = 0; (i = next_fall(values, order, i + 1)) < count;) {
    const std::uint64_t shared = kept(order[i]);
    std::size_t first = i - 1;
    while (first > 0 && kept(order[first - 1]) == shared) --first;
    while (i + 1 < count && kept(order[i + 1]) == shared) ++i;
    const std::span stretch(order + first, i + 1 - first);
    sort_positions(stretch, position_mask, keys.data(), [&](std::size_t k) {
      return ((ordinal(values[stretch[k]]) & dropped_mask) << position_bits) | stretch[k];
    });
  }
}

void order_values(std::span<const double> values, std::uint32_t* order, Aligned<double>* keys) {
  if (values.size() <= kLanes) return order_by_counting(values, order);
  if (!kHasVectors || values.size() > kMostShortKeys || !order_roughly(values, order))
    order_by_long_keys(values, order, *keys);
}

void order_whole_values(std::span<const double> values, std::uint32_t* order,
                        Aligned<double>* keys) {
  if (!kHasVectors || values.size() <= kLanes || values.size() > kMostShortKeys)
    return order_values(values, order, keys);
  const auto places = static_cast<double>(network_size(values.size()));
  order_by_short_keys(values, order, [&](const Pack& pack) MEMEPLEX_INLINED {
    return to_words(fma(pack, places, kRounder + 0x1p32 - 2 * places));
  });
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

std::size_t count_packs_not_below(std::span<const double> values, double least) {
  std::size_t packs = 0;
  for (; packs < values.size() / kLanes; ++packs) {
    const Pack pack = load(&values[packs * kLanes]);
    if (!all_true(least <= pack) || !all_true(pack < HUGE_VAL)) break;
  }
  return packs;
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(order_values);
HWY_EXPORT(order_whole_values);
HWY_EXPORT(find_least);
HWY_EXPORT(count_packs_not_below);

std::size_t position_of_least(std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(find_least)(values, 1);
}

std::size_t position_of_greatest(std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(find_least)(values, -1);
}

std::size_t packs_not_below(std::span<const double> values, double least) {
  return HWY_DYNAMIC_DISPATCH(count_packs_not_below)(values, least);
}

std::uint32_t* Ranking::room_for(std::size_t count) {
  if (order_.size() < count) order_.resize(HWY_NAMESPACE::network_size(count));
  return order_.data();
}

std::span<const std::uint32_t> Ranking::order(std::span<const double> values) {
  std::uint32_t* order = room_for(values.size());
  HWY_DYNAMIC_DISPATCH(order_values)(values, order, &keys_);
  return {order, values.size()};
}

std::span<const std::uint32_t> Ranking::order_whole(std::span<const double> values) {
  std::uint32_t* order = room_for(values.size());
  HWY_DYNAMIC_DISPATCH(order_whole_values)(values, order, &keys_);
  return {order, values.size()};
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
