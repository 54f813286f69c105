// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H
#undef MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H
#endif

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "simd/matrix_product-inl.h"
#include "simd/panels.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The covariance matrix C of CMA-ES, or only its diagonal, with an upper triangular U such that
// U'U = C. Sampling needs no eigenvectors, and a Cholesky factor costs a small part of them.
class Covariance {
 public:
  Covariance(std::size_t dimension, bool diagonal)
      : n_(dimension),
        diagonal_(diagonal),
        c_(diagonal ? 1 : dimension, dimension),
        u_(c_),
        steps_(0, dimension),
        weighted_(0, dimension) {
    for (std::size_t i = 0; i < n_; ++i) c_(row_of(i), i) = 1;
    u_ = c_;
  }

  // y = U'z for each row of z, which turns N(0, I) into N(0, C).
  void color(const Batch& z, const Batch& y) const {
    if (diagonal_) {
      for (std::size_t k = 0; k < z.count; ++k) {
        for (std::size_t j = 0; j < n_; j += kLanes)
          (load(u_.pack(0, j)) * load(z[k] + j)).store(y[k] + j);
      }
      return;
    }
    each_strip(0, [&](std::size_t j, auto panels) HWY_ATTR {
      const std::size_t depth = rows_above(j + (panels - 1) * kLanes);
      const auto store = [&](std::size_t k, std::size_t panel, const Pack& sum)
                             MEMEPLEX_INLINED { sum.store(y[k] + j + panel * kLanes); };
      MatrixProduct{z[0], z.stride(), 1, u_.pack(0, j), kLanes, depth}
          .each_tile<(panels == 1 ? MatrixProduct::kTileRows : kBlockRows), panels>(
              0, z.count, u_.apart(), store);
    });
  }

  // The z that `color` turns into y. The two may be one row.
  void whiten(const double* y, double* z) const {
    for (std::size_t first = 0; first < n_; first += kLanes) {
      const std::size_t end = rows_above(first);
      double left[kLanes] = {};
      for (std::size_t i = first; i < end; ++i) left[i - first] = y[i];
      Pack rest = load(left);
      for (std::size_t i = 0; !diagonal_ && i < first; ++i)
        rest = rest - z[i] * load(u_.pack(i, first));
      for (std::size_t i = first; i < end; ++i) {
        rest.store(left);
        z[i] = left[i - first] / u_(row_of(i), i);
        if (!diagonal_) rest = rest - z[i] * load(u_.pack(i, first));
      }
    }
  }

  // Replaces b by the x for which C x = b. C must be full.
  void solve(double* b) const {
    whiten(b, b);
    for (std::size_t i = n_; i-- > 0;) {
      for (std::size_t j = i + 1; j < n_; ++j) b[i] -= u_(i, j) * b[j];
      b[i] /= u_(i, i);
    }
  }

  // Multiplies the deviation of coordinate i, and keeps its correlations.
  void stretch(std::size_t i, double factor) {
    for (std::size_t row = 0; row <= row_of(i); ++row) {
      c_(row, i) *= factor;
      u_(row, i) *= factor;
    }
    for (std::size_t j = i; j < (diagonal_ ? i + 1 : n_); ++j) c_(row_of(i), j) *= factor;
  }

  // Adds a share of itself to the diagonal, and a least amount.
  void raise_diagonal(double share, double least) {
    for (std::size_t i = 0; i < n_; ++i) c_(row_of(i), i) += share * variance(i) + least;
  }

  // C = kept C + the sum over the rows of y of weight y y'.
  void update(double kept, const Points& y, std::span<const double> weights) {
    const std::size_t count = y.size();
    steps_.resize(count);
    weighted_.resize(count);
    for (std::size_t j = 0; j < n_; j += kLanes) {
      for (std::size_t k = 0; k < count; ++k) {
        const Pack step = load(y[k] + j);
        step.store(steps_.pack(k, j));
        (weights[k] * step).store(weighted_.pack(k, j));
      }
    }
    const auto add = [&](double* to, const Pack& sum)
                         MEMEPLEX_INLINED { fma(kept, load(to), sum).store(to); };
    if (diagonal_) {
      for (std::size_t j = 0; j < n_; j += kLanes) {
        Pack sum = 0.0;
        for (std::size_t k = 0; k < count; ++k)
          sum = fma(load(weighted_.pack(k, j)), load(steps_.pack(k, j)), sum);
        add(c_.pack(0, j), sum);
      }
      return;
    }
    const std::size_t apart = c_.apart();
    each_strip(0, [&](std::size_t j, auto panels) HWY_ATTR {
      for (std::size_t first = 0; first < j + panels * kLanes; first += kLanes) {
        double* block = c_.pack(first, j);
        const auto add_above = [&](std::size_t i, std::size_t panel, const Pack& sum)
                                   MEMEPLEX_INLINED {
                                     if (first <= j + panel * kLanes)
                                       add(block + panel * apart + i * kLanes, sum);
                                   };
        MatrixProduct{weighted_.pack(0, first), 1, kLanes, steps_.pack(0, j), kLanes, count}
            .each_tile<kBlockRows, panels>(0, rows_above(first) - first, steps_.apart(), add_above);
      }
    });
  }

  // Brings U up to date. False if rounding has made C singular.
  bool factor() {
    narrowest_ = HUGE_VAL;
    for (std::size_t i = 0; i < n_; ++i) {
      if (!diagonal_ && i % kLanes == 0) eliminate_blocks_above(i);
      if (!diagonal_ && i % kLanes != 0) eliminate_within_block(i);
      const double pivot = diagonal_ ? c_(0, i) : u_(i, i);
      if (!(pivot > 1e-15 * variance(i))) return false;
      const double root = std::sqrt(pivot);
      if (diagonal_) {
        u_(0, i) = root;
      } else {
        scale_row(i, 1 / root);
      }
      narrowest_ = std::min(narrowest_, root);
    }
    return true;
  }

  double variance(std::size_t i) const { return c_(row_of(i), i); }
  // The least deviation of a coordinate, given those before it.
  double narrowest() const { return narrowest_; }

  void serialize(Archive& archive) { archive(c_, u_, narrowest_); }

 private:
  // The sums of a tile of so many rows and panels fit in registers.
  static constexpr std::size_t kBlockRows = kParts <= 2 ? kLanes / kParts : 2;
  static constexpr std::size_t kStripPanels = kParts == 1 ? 3 : 1;

  // The row that holds the diagonal's entry i.
  std::size_t row_of(std::size_t i) const { return diagonal_ ? 0 : i; }

  // The rows of the upper triangle that reach into the pack at column j.
  std::size_t rows_above(std::size_t j) const { return std::min(n_, j + kLanes); }

  // Calls `use(j, panels)` for strips of panels that cover the columns from `j` on. The first
  // panels go alone, since a strip of them would lie mostly below the diagonal.
  template <class Use>
  HWY_INLINE void each_strip(std::size_t j, Use use) const {
    while (j < n_) {
      if (j >= 4 * kLanes && j + kStripPanels * kLanes <= padded(n_)) {
        use(j, std::integral_constant<std::size_t, kStripPanels>());
        j += kStripPanels * kLanes;
      } else {
        use(j, std::integral_constant<std::size_t, 1>());
        j += kLanes;
      }
    }
  }

  // A row of U, before scaling, is that of C less what the rows above explain. The rows go in
  // blocks of eight, for which all earlier blocks are taken away at once.
  void eliminate_blocks_above(std::size_t first) {
    const std::size_t apart = u_.apart();
    each_strip(first, [&](std::size_t j, auto panels) HWY_ATTR {
      const double* from = c_.pack(first, j);
      double* to = u_.pack(first, j);
      const auto take_away = [&](std::size_t i, std::size_t panel, const Pack& sum)
                                 MEMEPLEX_INLINED {
                                   const std::size_t at = panel * apart + i * kLanes;
                                   (load(from + at) - sum).store(to + at);
                                 };
      MatrixProduct{u_.pack(0, first), 1, kLanes, u_.pack(0, j), kLanes, first}
          .each_tile<kBlockRows, panels>(0, rows_above(first) - first, apart, take_away);
    });
  }

  void eliminate_within_block(std::size_t i) {
    const std::size_t first = i / kLanes * kLanes;
    const double* column = &u_(first, i);
    for (std::size_t j = first; j < n_; j += kLanes) {
      const Pack explained =
          MatrixProduct::dot(column, kLanes, u_.pack(first, j), kLanes, i - first);
      (load(u_.pack(i, j)) - explained).store(u_.pack(i, j));
    }
  }

  void scale_row(std::size_t i, double scale) {
    const std::size_t first = i / kLanes * kLanes;
    select(first_lanes(i - first), 0.0, scale * load(u_.pack(i, first))).store(u_.pack(i, first));
    for (std::size_t j = first + kLanes; j < n_; j += kLanes)
      (scale * load(u_.pack(i, j))).store(u_.pack(i, j));
  }

  std::size_t n_;
  bool diagonal_;
  Panels c_, u_;
  double narrowest_ = 1;
  Panels steps_, weighted_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
