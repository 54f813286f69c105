// Batcher's bitonic sort on rows of native vectors. It has no branch that depends on the keys, and
// most of its steps compare whole rows. Highway includes this file once per target.

#if defined(MEMEPLEX_CORE_SORTING_NETWORK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_CORE_SORTING_NETWORK_INL_H
#undef MEMEPLEX_CORE_SORTING_NETWORK_INL_H
#else
#define MEMEPLEX_CORE_SORTING_NETWORK_INL_H
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// It sorts so that keys rise down column 0, then down column 1, and so on, and then transposes.
template <class Key>
class SortingNetwork {
 public:
  // Sorts `count` keys, a power of two and at least 16, into `sorted`. It overwrites `keys`.
  static HWY_INLINE void sort(Key* keys, std::size_t count, Key* sorted) {
    sort_rows<kFewestRows>(keys, count / kColumns, sorted);
  }

 private:
  using Tag = hn::CappedTag<Key, 64 / sizeof(Key)>;
  using Row = hn::Vec<Tag>;
  using Index = hwy::MakeSigned<Key>;
  static constexpr std::size_t kColumns = hn::MaxLanes(Tag());
  static constexpr std::size_t kFewestRows = 16 / kColumns;
  static constexpr std::size_t kTile = 16;  // rows that are held in registers

  // Column i takes column `kFrom(i)`.
  template <auto kFrom>
  static HWY_INLINE Row permuted(Row row) {
    static constexpr auto kIndices = [] {
      std::array<Index, kColumns> indices{};
      for (std::size_t i = 0; i < kColumns; ++i) indices[i] = static_cast<Index>(kFrom(i));
      return indices;
    }();
    return hn::TableLookupLanes(row, hn::SetTableIndices(Tag(), kIndices.data()));
  }

  template <std::size_t kFlip>
  static constexpr std::size_t flipped(std::size_t column) {
    return column ^ kFlip;
  }

  // Column i takes column i ^ kFlip. The first cases need no table.
  template <std::size_t kFlip>
  static HWY_INLINE Row swapped(Row row) {
#if HWY_TARGET != HWY_SCALAR
    if constexpr (sizeof(Key) == 4 && kFlip == 1) return hn::Shuffle2301(row);
    if constexpr (sizeof(Key) == 4 && kFlip == 2) return hn::Shuffle1032(row);
    if constexpr (sizeof(Key) == 4 && kFlip == 3) return hn::Shuffle0123(row);
    if constexpr (sizeof(Key) * kFlip == 16) return hn::SwapAdjacentBlocks(row);
#endif
    return permuted<flipped<kFlip>>(row);
  }

  // `upper` in the columns whose number has `kBit` set.
  template <std::size_t kBit>
  static HWY_INLINE Row blended(Row upper, Row lower) {
    if constexpr (kBit == 1) return hn::OddEven(upper, lower);
    if constexpr (sizeof(Key) * kBit == 16) return hn::OddEvenBlocks(upper, lower);
    static constexpr auto kBits = [] {
      std::array<std::uint8_t, 8> bits{};
      for (std::size_t i = 0; i < kColumns; ++i) bits[i / 8] |= (i & kBit) / kBit << i % 8;
      return bits;
    }();
    return hn::IfThenElse(hn::LoadMaskBits(Tag(), kBits.data()), upper, lower);
  }

  static HWY_INLINE void order_pair(Row& low, Row& high) {
    const Row least = hn::Min(low, high);
    high = hn::Max(low, high);
    low = least;
  }

  // Orders each column against the one that `kFlip` names, then against ever nearer ones.
  template <std::size_t kFlip>
  static HWY_INLINE Row merge_within_row(Row row) {
    if constexpr (kFlip == 0) {
      return row;
    } else {
      constexpr std::size_t kBit = std::bit_floor(kFlip);
      const Row other = swapped<kFlip>(row);
      return merge_within_row<kBit / 2>(blended<kBit>(hn::Max(row, other), hn::Min(row, other)));
    }
  }

  // What two rows that mirror each other do to merge stretches of `kSpan` columns.
  template <std::size_t kSpan>
  static HWY_INLINE void merge_mirrored(Row& a, Row& b) {
    Row low = a;
    Row high = swapped<2 * kSpan - 1>(b);
    order_pair(low, high);
    a = merge_within_row<kSpan / 2>(blended<kSpan>(high, low));
    b = merge_within_row<kSpan / 2>(swapped<2 * kSpan - 1>(blended<kSpan>(low, high)));
  }

  // Sorts columns that are bitonic.
  template <std::size_t kRows>
  static HWY_INLINE void merge_tile(Row* rows) {
    if constexpr (kRows > 1) {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kRows / 2; ++i) order_pair(rows[i], rows[i + kRows / 2]);
      merge_tile<kRows / 2>(rows);
      merge_tile<kRows / 2>(rows + kRows / 2);
    }
  }

  template <std::size_t kRows>
  static HWY_INLINE void sort_tile_columns(Row* rows) {
    if constexpr (kRows > 1) {
      sort_tile_columns<kRows / 2>(rows);
      sort_tile_columns<kRows / 2>(rows + kRows / 2);
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kRows / 2; ++i) order_pair(rows[i], rows[kRows - 1 - i]);
      merge_tile<kRows / 2>(rows);
      merge_tile<kRows / 2>(rows + kRows / 2);
    }
  }

  template <std::size_t kRows, std::size_t kSpan = 1>
  static HWY_INLINE void merge_tile_columns(Row* rows) {
    if constexpr (kSpan < kColumns) {
      if constexpr (kRows == 1) rows[0] = merge_within_row<2 * kSpan - 1>(rows[0]);
#pragma GCC unroll 16
      for (std::size_t i = 0; i != kRows / 2; ++i)
        merge_mirrored<kSpan>(rows[i], rows[kRows - 1 - i]);
      merge_tile<kRows>(rows);
      merge_tile_columns<kRows, 2 * kSpan>(rows);
    }
  }

  template <std::size_t kRows>
  static constexpr std::size_t regrouped(std::size_t column) {
    return column % kRows * (kColumns / kRows) + column / kRows;
  }

  // Rereads `kRows` rows, at most a square of them, column by column.
  template <std::size_t kRows, std::size_t kGap = 1>
  static HWY_INLINE void transpose(Row* rows) {
    constexpr std::size_t kBit = kColumns / kRows * kGap;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kRows; ++i) {
      if constexpr (kGap < kRows) {
        if ((i & kGap) != 0) continue;
        const Row first = rows[i];
        rows[i] = blended<kBit>(swapped<kBit>(rows[i + kGap]), first);
        rows[i + kGap] = blended<kBit>(rows[i + kGap], swapped<kBit>(first));
      } else if constexpr (kRows > 1 && kRows < kColumns) {
        rows[i] = permuted<regrouped<kRows>>(rows[i]);
      }
    }
    if constexpr (kGap < kRows) transpose<kRows, 2 * kGap>(rows);
  }

  template <std::size_t kRows>
  static HWY_INLINE void load_rows(const Key* from, Row* rows) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kRows; ++i) rows[i] = hn::LoadU(Tag(), from + i * kColumns);
  }

  template <std::size_t kRows>
  static HWY_INLINE void store_rows(const Row* rows, Key* to, std::size_t apart = kColumns) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kRows; ++i) hn::StoreU(rows[i], Tag(), to + i * apart);
  }

  // Goes up to the size that is asked for.
  template <std::size_t kRows>
  static HWY_INLINE void sort_rows(Key* keys, std::size_t count, Key* sorted) {
    if constexpr (kRows > kTile) {
      sort_many_rows(keys, count, sorted);
    } else {
      count == kRows ? sort_tile<kRows>(keys, sorted) : sort_rows<2 * kRows>(keys, count, sorted);
    }
  }

  template <std::size_t kRows>
  static HWY_NOINLINE void sort_tile(const Key* keys, Key* sorted) {
    constexpr std::size_t kSide = std::min(kRows, kColumns);
    Row rows[kRows];
    load_rows<kRows>(keys, rows);
    sort_tile_columns<kRows>(rows);
    merge_tile_columns<kRows>(rows);
#pragma GCC unroll 16
    for (std::size_t first = 0; first < kRows; first += kSide) {
      transpose<kSide>(rows + first);
      store_rows<kSide>(rows + first, sorted + first, std::max(kRows, kColumns));
    }
  }

  // Lets `kStep` work on each row of the first half and its mirror image, or else its twin.
  template <auto kStep, bool kMirrors>
  static HWY_INLINE void on_pairs(Key* keys, std::size_t count) {
#pragma GCC unroll 2
    for (std::size_t i = 0; i < count / 2; ++i) {
      Key* near = keys + i * kColumns;
      Key* far = keys + (kMirrors ? count - 1 - i : count / 2 + i) * kColumns;
      Row a = hn::LoadU(Tag(), near);
      Row b = hn::LoadU(Tag(), far);
      kStep(a, b);
      hn::StoreU(a, Tag(), near);
      hn::StoreU(b, Tag(), far);
    }
  }

  // Sorts the columns, which are bitonic already unless `kFromScratch`.
  template <bool kFromScratch>
  static HWY_NOINLINE void sort_columns(Key* keys, std::size_t count) {
    if (count == kTile) {
      Row rows[kTile];
      load_rows<kTile>(keys, rows);
      kFromScratch ? sort_tile_columns<kTile>(rows) : merge_tile<kTile>(rows);
      return store_rows<kTile>(rows, keys);
    }
    Key* later = keys + count / 2 * kColumns;
    if constexpr (kFromScratch) {
      sort_columns<true>(keys, count / 2);
      sort_columns<true>(later, count / 2);
    }
    on_pairs<order_pair, kFromScratch>(keys, count);
    sort_columns<false>(keys, count / 2);
    sort_columns<false>(later, count / 2);
  }

  template <std::size_t kSpan = 1>
  static HWY_INLINE void merge_columns(Key* keys, std::size_t count) {
    if constexpr (kSpan < kColumns) {
      on_pairs<merge_mirrored<kSpan>, true>(keys, count);
      sort_columns<false>(keys, count);
      merge_columns<2 * kSpan>(keys, count);
    }
  }

  static HWY_NOINLINE void sort_many_rows(Key* keys, std::size_t count, Key* sorted) {
    sort_columns<true>(keys, count);
    merge_columns(keys, count);
    for (std::size_t first = 0; first < count; first += kColumns) {
      Row rows[kColumns];
      load_rows<kColumns>(keys + first * kColumns, rows);
      transpose<kColumns>(rows);
      store_rows<kColumns>(rows, sorted + first, count);
    }
  }
};

// The keys that the network needs for `count` values.
inline std::size_t network_size(std::size_t count) {
  return std::bit_ceil(std::max<std::size_t>(16, count));
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
