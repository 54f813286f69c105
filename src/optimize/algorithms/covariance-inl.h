// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H
#undef MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H
#endif

#include <algorithm>
#include <cmath>

#include "simd/matrix_product-inl.h"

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
        weighted_(0, dimension) {
    for (std::size_t i = 0; i < n_; ++i) c_[diagonal ? 0 : i][i] = 1;
    u_ = c_;
  }

  // y = U'z for each row of z, which turns N(0, I) into N(0, C).
  void color(const Batch& z, const Batch& y) const {
    const std::size_t stride = u_.stride();
    for (std::size_t j = 0; j < stride; j += kLanes) {
      const auto store = [&](std::size_t k, const Pack& sum) HWY_ATTR { sum.store(y[k] + j); };
      if (diagonal_) {
        for (std::size_t k = 0; k < z.count; ++k) store(k, load(u_[0] + j) * load(z[k] + j));
      } else {
        MatrixProduct{z[0], stride, 1, u_[0] + j, stride, rows_above(j)}.each_row(0, z.count,
                                                                                  store);
      }
    }
  }

  // The z that `color` turns into y. The two may be one row.
  void whiten(const double* y, double* z) const {
    if (z != y) std::copy_n(y, n_, z);
    for (std::size_t i = 0; i < n_; ++i) {
      z[i] /= u_[diagonal_ ? 0 : i][i];
      for (std::size_t j = i + 1; !diagonal_ && j < n_; ++j) z[j] -= z[i] * u_[i][j];
    }
  }

  // Replaces b by the x for which C x = b. C must be full.
  void solve(double* b) const {
    whiten(b, b);
    for (std::size_t i = n_; i-- > 0;) {
      for (std::size_t j = i + 1; j < n_; ++j) b[i] -= u_[i][j] * b[j];
      b[i] /= u_[i][i];
    }
  }

  // Multiplies the deviation of coordinate i, and keeps its correlations.
  void stretch(std::size_t i, double factor) {
    for (std::size_t row = 0; row <= (diagonal_ ? 0 : i); ++row) {
      c_[row][i] *= factor;
      u_[row][i] *= factor;
    }
    for (std::size_t j = i; j < (diagonal_ ? i + 1 : n_); ++j) c_[diagonal_ ? 0 : i][j] *= factor;
  }

  // Adds a share of itself to the diagonal, and a least amount.
  void raise_diagonal(double share, double least) {
    for (std::size_t i = 0; i < n_; ++i) c_[diagonal_ ? 0 : i][i] += share * variance(i) + least;
  }

  // C = kept C + the sum over the rows of y of weight y y'.
  void update(double kept, const Points& y, std::span<const double> weights) {
    const std::size_t stride = c_.stride();
    weighted_.resize(y.size());
    for (std::size_t k = 0; k < y.size(); ++k) {
      for (std::size_t j = 0; j < stride; j += kLanes)
        (weights[k] * load(y[k] + j)).store(weighted_[k] + j);
    }
    for (std::size_t j = 0; j < stride; j += kLanes) {
      const auto add = [&](std::size_t i, const Pack& sum)
                           HWY_ATTR { fma(kept, load(c_[i] + j), sum).store(c_[i] + j); };
      if (diagonal_) {
        Pack sum = 0.0;
        for (std::size_t k = 0; k < y.size(); ++k)
          sum = fma(load(weighted_[k] + j), load(y[k] + j), sum);
        add(0, sum);
      } else {
        MatrixProduct{weighted_[0], 1, stride, y[0] + j, stride, y.size()}.each_row(
            0, rows_above(j), add);
      }
    }
  }

  // Brings U up to date. False if rounding has made C singular.
  bool factor() {
    narrowest_ = HUGE_VAL;
    for (std::size_t i = 0; i < n_; ++i) {
      if (!diagonal_) eliminate(i);
      const std::size_t row = diagonal_ ? 0 : i;
      const double pivot = diagonal_ ? c_[0][i] : u_[i][i];
      if (!(pivot > 1e-15 * c_[row][i])) return false;
      const double root = std::sqrt(pivot);
      if (diagonal_) {
        u_[0][i] = root;
      } else {
        scale_row(i, 1 / root);
      }
      narrowest_ = std::min(narrowest_, root);
    }
    return true;
  }

  double variance(std::size_t i) const { return c_[diagonal_ ? 0 : i][i]; }
  // The least deviation of a coordinate, given those before it.
  double narrowest() const { return narrowest_; }

  void serialize(Archive& archive) { archive(c_, u_, narrowest_); }

 private:
  // The rows of the upper triangle that reach into the pack at column j.
  std::size_t rows_above(std::size_t j) const { return std::min(n_, j + kLanes); }

  // Row i of U, before scaling: that of C less what the rows above explain. The rows go in blocks
  // of eight, for which all earlier blocks are taken away at once.
  void eliminate(std::size_t i) {
    const std::size_t stride = u_.stride();
    const std::size_t first = i / kLanes * kLanes;
    for (std::size_t j = first; j < stride; j += kLanes) {
      if (i == first) {
        MatrixProduct{u_[0], 1, stride, u_[0] + j, stride, first}
            .each_row<std::min(kLanes, MatrixProduct::kTileRows)>(
                first, rows_above(first), [&](std::size_t row, const Pack& sum) HWY_ATTR {
                  (load(c_[row] + j) - sum).store(u_[row] + j);
                });
      } else {
        (load(u_[i] + j) -
         MatrixProduct::dot(u_[first] + i, stride, u_[first] + j, stride, i - first))
            .store(u_[i] + j);
      }
    }
  }

  void scale_row(std::size_t i, double scale) {
    const std::size_t first = i / kLanes * kLanes;
    select(first_lanes(i - first), 0.0, scale * load(u_[i] + first)).store(u_[i] + first);
    for (std::size_t j = first + kLanes; j < u_.stride(); j += kLanes)
      (scale * load(u_[i] + j)).store(u_[i] + j);
  }

  std::size_t n_;
  bool diagonal_;
  Points c_, u_;
  double narrowest_ = 1;
  Points weighted_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
