// Highway includes this file once per target.

#if defined(MEMEPLEX_SIMD_TRIANGLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_SIMD_TRIANGLE_INL_H
#undef MEMEPLEX_SIMD_TRIANGLE_INL_H
#else
#define MEMEPLEX_SIMD_TRIANGLE_INL_H
#endif

#include <algorithm>
#include <type_traits>

#include "simd/matrix_product-inl.h"
#include "simd/panels.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Products with the upper triangle of a square matrix, in packs of any kind of number.
template <class Reals>
struct Triangle {
  using Real = typename Reals::Value;
  using Matrix = Panels<Real>;
  using Product = ProductOf<Reals>;
  static constexpr std::size_t kColumns = Matrix::kColumns;
  // The sums of a tile of so many rows and panels fit in registers.
  static constexpr std::size_t kBlockRows = kParts <= 2 ? kLanes / kParts : 2;
  static constexpr std::size_t kStripPanels = kParts == 1 ? 3 : 1;

  // Calls `use(j, panels)` for strips of panels that cover the columns from `j` to `n`. The first
  // panels go alone, since a strip of them would lie mostly below the diagonal.
  template <class Use>
  static HWY_INLINE void each_strip(std::size_t j, std::size_t n, Use use) {
    while (j < n) {
      if (j >= 4 * kLanes && j + kStripPanels * kColumns <= Matrix::whole(n)) {
        use(j, std::integral_constant<std::size_t, kStripPanels>());
        j += kStripPanels * kColumns;
      } else {
        use(j, std::integral_constant<std::size_t, 1>());
        j += kColumns;
      }
    }
  }

  // Calls `use(k, j, pack)` for each pack of the product of `count` rows and `u`. The rows are zero
  // before column `first`.
  template <class Use>
  static HWY_INLINE void multiply(const Real* rows, std::size_t stride, std::size_t count,
                                  const Matrix& u, Use use, std::size_t first = 0) {
    each_strip(first, u.columns(), [&](std::size_t j, auto panels) HWY_ATTR {
      const std::size_t depth = std::min(u.columns(), j + panels * kColumns) - first;
      Product{rows + first, stride, 1, u.pack(first, j), kColumns, depth}
          .template each_tile<(panels == 1 ? Product::kTileRows : kBlockRows), panels>(
              0, count, u.apart(),
              [&](std::size_t k, std::size_t panel, const Reals& sum)
                  MEMEPLEX_INLINED { use(k, j + panel * kColumns, sum); });
    });
  }

  // Calls `add(place, pack)` for each pack of `c` that reaches the triangle, with that of a'b.
  // Those have `count` rows.
  template <class Entry, class Add>
  static HWY_INLINE void add_products(Panels<Entry>& c, const Matrix& a, const Matrix& b,
                                      std::size_t count, Add add) {
    const std::size_t apart = c.apart();
    each_strip(0, c.columns(), [&](std::size_t j, auto panels) HWY_ATTR {
      for (std::size_t first = 0; first < j + panels * kColumns; first += kColumns) {
        Entry* block = c.pack(first, j);
        const auto add_above = [&](std::size_t i, std::size_t panel, const Reals& sum)
                                   MEMEPLEX_INLINED {
                                     if (first <= j + panel * kColumns)
                                       add(block + panel * apart + i * kColumns, sum);
                                   };
        Product{a.pack(0, first), 1, kColumns, b.pack(0, j), kColumns, count}
            .template each_tile<kBlockRows, panels>(0, std::min(kColumns, c.columns() - first),
                                                    b.apart(), add_above);
      }
    });
  }
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
