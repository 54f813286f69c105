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
struct MatrixProduct {
  // As many sums as fit in registers.
  static constexpr std::size_t kTileRows = kParts == 1 ? 10 : kParts == 2 ? 5 : 3;

  // Calls `use(i, sum)` for each row i from `first` up to `end`.
  template <std::size_t kRows = kTileRows, class Use>
  HWY_INLINE void each_row(std::size_t first, std::size_t end, Use use) const {
    for (; first + kRows <= end; first += kRows) {
      Pack sums[kRows];
      for (Pack& one : sums) one = 0.0;
      const double* numbers = matrix + first * row_step;
      for (std::size_t k = 0; k < depth; ++k, numbers += column_step) {
        const Pack pack = load(packs + k * pack_step);
        for (std::size_t i = 0; i < kRows; ++i) sums[i] = fma(numbers[i * row_step], pack, sums[i]);
      }
#pragma GCC unroll 10
      for (std::size_t i = 0; i < kRows; ++i) use(first + i, sums[i]);
    }
    if constexpr (kRows > 1) each_row<(kRows + 1) / 2>(first, end, use);
  }

  // The sum over k of `numbers[k * step]` times pack k.
  static HWY_INLINE Pack dot(const double* numbers, std::size_t step, const double* packs,
                             std::size_t pack_step, std::size_t depth) {
    Pack total = 0.0;
    for (std::size_t k = 0; k < depth; ++k)
      total = fma(numbers[k * step], load(packs + k * pack_step), total);
    return total;
  }

  const double* matrix;
  std::size_t row_step;
  std::size_t column_step;
  const double* packs;
  std::size_t pack_step;
  std::size_t depth;  // columns of the matrix, and packs
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
