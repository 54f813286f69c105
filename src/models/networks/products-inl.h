// Highway includes this file once per target.

#if defined(MEMEPLEX_LEARNING_PRODUCTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_LEARNING_PRODUCTS_INL_H
#undef MEMEPLEX_LEARNING_PRODUCTS_INL_H
#else
#define MEMEPLEX_LEARNING_PRODUCTS_INL_H
#endif

#include "models/networks/forward-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The lower triangle of A'A for a tall matrix A that is made a few tiles at a time and never held.
template <class P>
class Products {
 public:
  using Value = typename P::Value;
  static constexpr std::size_t kRows = Tiles<P>::kRows;
  static constexpr std::size_t kBlockTiles = 8;
  // From one column to the next: a pack more than the rows, so that columns do not compete for the
  // same cache sets.
  static constexpr std::size_t kPitch = kBlockTiles * kRows + P::kCount;

  explicit Products(std::size_t columns)
      : columns_(columns), block_((columns + kSquare) * kPitch) {}

  // `fill(tile, first_column)` writes that tile's rows of every column.
  template <class Fill>
  HWY_INLINE void compute(std::size_t tile_count, std::span<double> products, Fill fill) {
    std::ranges::fill(products, 0.0);
    for (std::size_t first = 0; first < tile_count; first += kBlockTiles) {
      const std::size_t tiles = std::min(kBlockTiles, tile_count - first);
      for (std::size_t t = 0; t < tiles; ++t) fill(first + t, &block_[t * kRows]);
      for (std::size_t i = 0; i < columns_; i += kSquare) {
        for (std::size_t j = 0; j <= i; j += kSquare)
          add_square(i, j, tiles * kRows, products.data());
      }
    }
  }

 private:
  // As many sums as fit in registers. It does not change the order of any sum.
  static constexpr std::size_t kSquare = kParts == 1 ? 4 : 2;

  HWY_INLINE void add_square(std::size_t i, std::size_t j, std::size_t rows,
                             double* products) const {
    const Value* left = &block_[i * kPitch];
    const Value* right = &block_[j * kPitch];
    P sums[kSquare][kSquare];
    for (auto& row : sums) {
      for (P& one : row) one = Value{0};
    }
    for (std::size_t at = 0; at < rows; at += P::kCount) {
      for (std::size_t a = 0; a < kSquare; ++a) {
        const P value = P::load(left + a * kPitch + at);
        for (std::size_t b = 0; b < kSquare; ++b)
          sums[a][b] = fma(value, P::load(right + b * kPitch + at), sums[a][b]);
      }
    }
    double totals[kSquare][kSquare];
    for (std::size_t a = 0; a < kSquare; ++a) {
      for (std::size_t b = 0; b < kSquare; ++b) totals[b][a] = sum(sums[a][b]);
    }
    for (std::size_t b = 0; b < std::min(kSquare, columns_ - j); ++b) {
      for (std::size_t a = 0; a < std::min(kSquare, columns_ - i); ++a)
        products[(j + b) * columns_ + i + a] += totals[b][a];
    }
  }

  std::size_t columns_;
  Aligned<Value> block_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
