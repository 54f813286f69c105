// Batcher's bitonic sort on rows of packs. It has no branch that depends on the keys, and most of
// its steps compare whole rows. Highway includes this file once per target.

#if defined(MEMEPLEX_CORE_SORTING_NETWORK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_CORE_SORTING_NETWORK_INL_H
#undef MEMEPLEX_CORE_SORTING_NETWORK_INL_H
#else
#define MEMEPLEX_CORE_SORTING_NETWORK_INL_H
#endif

#include <algorithm>
#include <bit>

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The rows that the network needs for `count` keys.
inline std::size_t network_rows(std::size_t count) {
  return std::max<std::size_t>(4, std::bit_ceil(padded(count) / kLanes));
}

HWY_INLINE void order_pair(Pack& low, Pack& high) {
  const Pack least = min(low, high);
  high = max(low, high);
  low = least;
}

// Lets `step` work on four rows, `gap` apart, in registers.
template <class Step>
HWY_INLINE void on_four_rows(double* first, std::size_t gap, Step step) {
  const std::size_t apart = gap * kLanes;
  Pack a = load(first);
  Pack b = load(first + apart);
  Pack c = load(first + 2 * apart);
  Pack d = load(first + 3 * apart);
  step(a, b, c, d);
  a.store(first);
  b.store(first + apart);
  c.store(first + 2 * apart);
  d.store(first + 3 * apart);
}

// Sorts each bitonic block of `block` rows, two levels of the network to a pass.
HWY_INLINE void merge_rows(double* keys, std::size_t rows, std::size_t block) {
  for (; block >= 4; block /= 4) {
    const std::size_t gap = block / 4;
    for (std::size_t quad = 0; quad < rows / 4; ++quad) {
      const std::size_t row = (quad & (gap - 1)) + 4 * (quad & ~(gap - 1));
      on_four_rows(keys + row * kLanes, gap,
                   [](Pack& a, Pack& b, Pack& c, Pack& d) MEMEPLEX_INLINED {
                     order_pair(a, c), order_pair(b, d), order_pair(a, b), order_pair(c, d);
                   });
    }
  }
  if (block < 2) return;
  for (std::size_t row = 0; row < rows; row += 4) {
    on_four_rows(keys + row * kLanes, 1, [](Pack& a, Pack& b, Pack& c, Pack& d) MEMEPLEX_INLINED {
      order_pair(a, b), order_pair(c, d);
    });
  }
}

// Lets `step` work on each row of a block and its mirror image in that block.
template <class Step>
HWY_INLINE void on_mirrored_rows(double* keys, std::size_t rows, std::size_t block, Step step) {
  const std::size_t half = block / 2;
  for (std::size_t pair = 0; pair < rows / 2; ++pair) {
    const std::size_t row = (pair & (half - 1)) + 2 * (pair & ~(half - 1));
    double* near = keys + row * kLanes;
    double* far = keys + (row ^ (block - 1)) * kLanes;
    Pack a = load(near);
    Pack b = load(far);
    step(a, b);
    a.store(near);
    b.store(far);
  }
}

// Orders each lane against the one `kGap` away, then against nearer ones.
template <std::size_t kGap>
HWY_INLINE Pack merge_within_row(const Pack& row) {
  if constexpr (kGap == 0) {
    return row;
  } else {
    const Pack other = swap_lanes<kGap>(row);
    return merge_within_row<kGap / 2>(select(lanes_with(kGap), max(row, other), min(row, other)));
  }
}

// Merges sorted stretches of `kSpan` lanes into stretches twice as long.
template <std::size_t kSpan>
HWY_INLINE void merge_lanes(double* keys, std::size_t rows) {
  on_mirrored_rows(keys, rows, rows, [](Pack& a, Pack& b) MEMEPLEX_INLINED {
    const Pack mirrored = swap_lanes<2 * kSpan - 1>(b);
    const Pack low = min(a, mirrored);
    const Pack high = max(a, mirrored);
    const Mask upper = lanes_with(kSpan);
    a = merge_within_row<kSpan / 2>(select(upper, high, low));
    b = merge_within_row<kSpan / 2>(swap_lanes<2 * kSpan - 1>(select(upper, low, high)));
  });
  merge_rows(keys, rows, rows);
}

// Sorts so that keys rise down lane 0, then down lane 1, and so on.
HWY_NOINLINE static void sort_down_lanes(double* keys, std::size_t rows) {
  for (std::size_t row = 0; row < rows; row += 4) {
    on_four_rows(keys + row * kLanes, 1, [](Pack& a, Pack& b, Pack& c, Pack& d) MEMEPLEX_INLINED {
      order_pair(a, b), order_pair(c, d), order_pair(a, c), order_pair(b, d), order_pair(b, c);
    });
  }
  for (std::size_t block = 8; block <= rows; block *= 2) {
    on_mirrored_rows(keys, rows, block,
                     [](Pack& a, Pack& b) MEMEPLEX_INLINED { order_pair(a, b); });
    merge_rows(keys, rows, block / 2);
  }
  merge_lanes<1>(keys, rows);
  merge_lanes<2>(keys, rows);
  merge_lanes<4>(keys, rows);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
