// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H
#undef MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_COVARIANCE_INL_H
#endif

#include "optimize/algorithms/cholesky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The covariance matrix C of CMA-ES, or only its diagonal, with its factor.
class Covariance {
 public:
  Covariance(std::size_t dimension, bool diagonal)
      : n_(dimension),
        diagonal_(diagonal),
        u_(dimension, diagonal),
        c_(u_.entries()),
        steps_(0, dimension),
        weighted_(0, dimension) {}

  void color(const Batch& z, const Batch& y) const { u_.color(z, y); }
  void whiten(const double* y, double* z) const { u_.whiten(y, z); }
  void solve(double* b) const { u_.solve(b); }

  // Multiplies the deviation of coordinate i, and keeps its correlations.
  void stretch(std::size_t i, double factor) {
    u_.stretch(i, factor);
    for (std::size_t row = 0; row <= row_of(i); ++row) c_(row, i) *= factor;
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
    Triangle<Pack>::add_products(c_, weighted_, steps_, count, add);
  }

  // Brings the factor up to date. False if rounding has made C singular.
  bool factor() { return u_.factor(c_); }

  double variance(std::size_t i) const { return c_(row_of(i), i); }
  double narrowest() const { return u_.narrowest(); }

  void serialize(Archive& archive) { archive(c_, u_); }

 private:
  std::size_t row_of(std::size_t i) const { return u_.row_of(i); }

  std::size_t n_;
  bool diagonal_;
  CholeskyFactor u_;
  Panels<double> c_;
  Panels<double> steps_, weighted_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
