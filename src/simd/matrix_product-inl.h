// Highway includes this file once per target.

#if defined(MEMEPLEX_CORE_MATRIX_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_CORE_MATRIX_PRODUCT_INL_H
#undef MEMEPLEX_CORE_MATRIX_PRODUCT_INL_H
#else
#define MEMEPLEX_CORE_MATRIX_PRODUCT_INL_H
#endif

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// A matrix of numbers times a column of packs. Each sum runs in order, so tiling changes no bit.
template <class Reals>
struct ProductOf {
  using Real = typename Reals::Value;

  // As many sums as fit in registers.
  static constexpr std::size_t kTileRows = kParts == 1 ? 10 : kParts == 2 ? 5 : 3;

  // Calls `use(i, sum)` for each row i from `first` up to `end`.
  template <std::size_t kRows = kTileRows, class Use>
  HWY_INLINE void each_row(std::size_t first, std::size_t end, Use use) const {
    each_tile<kRows, 1>(first, end, 0,
                        [&](std::size_t i, std::size_t, const Reals& sum)
                            MEMEPLEX_INLINED { use(i, sum); });
  }

  // The same for `kColumns` columns of packs, which lie `apart`, with `use(i, column, sum)`. Each
  // number that is loaded then serves several sums.
  template <std::size_t kRows, std::size_t kColumns, class Use>
  HWY_INLINE void each_tile(std::size_t first, std::size_t end, std::size_t apart, Use use) const {
    for (; first + kRows <= end; first += kRows) {
      Reals totals[kRows * kColumns];
#pragma GCC unroll 24
      for (Reals& one : totals) one = Real{0};
      const Real* numbers = matrix + first * row_step;
      for (std::size_t k = 0; k < depth; ++k, numbers += column_step) {
#pragma GCC unroll 24
        for (std::size_t t = 0; t < kRows * kColumns; ++t) {
          totals[t] = fma(numbers[t / kColumns * row_step],
                          Reals::load(packs + t % kColumns * apart + k * pack_step), totals[t]);
        }
      }
#pragma GCC unroll 24
      for (std::size_t t = 0; t < kRows * kColumns; ++t)
        use(first + t / kColumns, t % kColumns, totals[t]);
    }
    if constexpr (kRows > 1) each_tile<(kRows + 1) / 2, kColumns>(first, end, apart, use);
  }

  // The sum over k of `numbers[k * step]` times pack k.
  static HWY_INLINE Reals dot(const Real* numbers, std::size_t step, const Real* packs,
                              std::size_t pack_step, std::size_t depth) {
    Reals total = Real{0};
    for (std::size_t k = 0; k < depth; ++k)
      total = fma(numbers[k * step], Reals::load(packs + k * pack_step), total);
    return total;
  }

  const Real* matrix;
  std::size_t row_step;
  std::size_t column_step;
  const Real* packs;
  std::size_t pack_step;
  std::size_t depth;  // columns of the matrix, and packs
};

using MatrixProduct = ProductOf<Pack>;

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
