// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_CHOLESKY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_CHOLESKY_INL_H
#undef MEMEPLEX_OPTIMIZERS_CHOLESKY_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_CHOLESKY_INL_H
#endif

#include <algorithm>
#include <cmath>

#include "simd/triangle-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// An upper triangular U such that U'U = C, or only its diagonal. Sampling needs no eigenvectors,
// and this factor costs a small part of them. At first it is the identity.
class CholeskyFactor {
 public:
  CholeskyFactor(std::size_t dimension, bool diagonal)
      : n_(dimension), diagonal_(diagonal), u_(diagonal ? 1 : dimension, dimension) {
    for (std::size_t i = 0; i < n_; ++i) u_(row_of(i), i) = 1;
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
    Triangle<Pack>::multiply(z[0], z.stride(), z.count, u_,
                             [&](std::size_t k, std::size_t j, const Pack& sum)
                                 MEMEPLEX_INLINED { sum.store(y[k] + j); });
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
    for (std::size_t row = 0; row <= row_of(i); ++row) u_(row, i) *= factor;
  }

  // Becomes the factor of `c`, which may be its own entries. False if rounding has made C singular.
  bool factor(const Panels<double>& c) {
    narrowest_ = HUGE_VAL;
    for (std::size_t i = 0; i < n_; ++i) {
      if (!diagonal_ && i % kLanes == 0) eliminate_blocks_above(c, i);
      if (!diagonal_ && i % kLanes != 0) eliminate_within_block(i);
      const double pivot = diagonal_ ? c(0, i) : u_(i, i);
      if (!(pivot > 1e-15 * c(row_of(i), i))) return false;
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

  // U becomes RU. A row of that needs no earlier row of U, so blocks go in place from the top.
  void premultiply(const CholeskyFactor& r) {
    Points rows(kLanes, n_);
    Points product(kLanes, n_);
    for (std::size_t first = 0; first < n_; first += kLanes) {
      const std::size_t count = rows_above(first) - first;
      const auto each_pack = [&](auto use) MEMEPLEX_INLINED {
        for (std::size_t j = first; j < n_; j += kLanes) {
          for (std::size_t k = 0; k < count; ++k) use(k, j);
        }
      };
      each_pack([&](std::size_t k, std::size_t j)
                    MEMEPLEX_INLINED { load(r.u_.pack(first + k, j)).store(rows[k] + j); });
      Triangle<Pack>::multiply(
          rows[0], rows.stride(), count, u_,
          [&](std::size_t k, std::size_t j, const Pack& sum)
              MEMEPLEX_INLINED { sum.store(product[k] + j); },
          first);
      each_pack([&](std::size_t k, std::size_t j)
                    MEMEPLEX_INLINED { load(product[k] + j).store(u_.pack(first + k, j)); });
    }
    narrowest_ = HUGE_VAL;
    for (std::size_t i = 0; i < n_; ++i) narrowest_ = std::min(narrowest_, u_(i, i));
  }

  Panels<double>& entries() { return u_; }
  // The least deviation of a coordinate, given those before it.
  double narrowest() const { return narrowest_; }
  // The row that holds the diagonal's entry i.
  std::size_t row_of(std::size_t i) const { return diagonal_ ? 0 : i; }

  void serialize(Archive& archive) { archive(u_, narrowest_); }

 private:
  // The rows of the upper triangle that reach into the pack at column j.
  std::size_t rows_above(std::size_t j) const { return std::min(n_, j + kLanes); }

  // A row of U, before scaling, is that of C less what the rows above explain. The rows go in
  // blocks of eight, for which all earlier blocks are taken away at once.
  void eliminate_blocks_above(const Panels<double>& c, std::size_t first) {
    const std::size_t apart = u_.apart();
    Triangle<Pack>::each_strip(first, n_, [&](std::size_t j, auto panels) HWY_ATTR {
      const double* from = c.pack(first, j);
      double* to = u_.pack(first, j);
      const auto take_away = [&](std::size_t i, std::size_t panel, const Pack& sum)
                                 MEMEPLEX_INLINED {
                                   const std::size_t at = panel * apart + i * kLanes;
                                   (load(from + at) - sum).store(to + at);
                                 };
      MatrixProduct{u_.pack(0, first), 1, kLanes, u_.pack(0, j), kLanes, first}
          .each_tile<Triangle<Pack>::kBlockRows, panels>(0, rows_above(first) - first, apart,
                                                         take_away);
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
  Panels<double> u_;
  double narrowest_ = 1;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
