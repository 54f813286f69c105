// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_LAGGED_COVARIANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_LAGGED_COVARIANCE_INL_H
#undef MEMEPLEX_OPTIMIZERS_LAGGED_COVARIANCE_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_LAGGED_COVARIANCE_INL_H
#endif

#include <numeric>
#include <optional>
#include <utility>

#include "optimize/algorithms/cholesky-inl.h"
#include "simd/short_products-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

HWY_INLINE PackPair widened(const FloatPack& floats) {
  float narrow[FloatPack::kCount];
  double wide[FloatPack::kCount];
  floats.store(narrow);
  std::ranges::copy(narrow, wide);
  return {load(wide), load(wide + kLanes)};
}

// A large covariance matrix, which changes so slowly that samples may come from an older factor U
// for many generations. Meanwhile C = kept U'(I + S)U, and S is learnt from the whitened steps.
// Those are standard normal however ill-conditioned C is, so 16 bits serve for them.
class LaggedCovariance {
 public:
  explicit LaggedCovariance(std::size_t dimension)
      : n_(dimension),
        stride_(Floats::whole(dimension)),
        u_(dimension, false),
        rounded_u_(dimension, dimension),
        s_(dimension, dimension),
        variances_(padded(dimension), 1),
        steps_(0, dimension),
        signed_steps_(0, dimension) {
    round_factor();
  }

  // y = U'z for each row of z, in single precision.
  void color(const Batch& z, const Batch& y) const {
    rows_.resize(z.count * stride_);
    for (std::size_t k = 0; k < z.count; ++k) std::copy_n(z[k], n_, &rows_[k * stride_]);
    const std::size_t end = y.stride();
    const auto store = [&](std::size_t k, std::size_t j, const FloatPack& sum) MEMEPLEX_INLINED {
      const auto [first, second] = widened(sum);
      first.store(y[k] + j);
      if (j + kLanes < end) second.store(y[k] + j + kLanes);
    };
    Triangle<FloatPack>::multiply(rows_.data(), stride_, z.count, rounded_u_, store);
  }

  void whiten(const double* y, double* z) const { u_.whiten(y, z); }

  void stretch(std::size_t i, double factor) {
    u_.stretch(i, factor);
    variances_[i] *= factor * factor;
    round_factor();
  }

  // As that of `Covariance`, for whitened steps. The last is the path, which may be long.
  void update(double kept, const Points& z, std::span<const double> weights) {
    kept_ *= kept;
    // Steps from an up-to-date factor would have grown along the path, and so would its effect.
    weights_.assign(weights.begin(), weights.end());
    weights_.back() *= 1 + lag_;
    const double unit = shorten(z, weights_);
    const FloatPack worth = static_cast<float>(unit * unit / kept_);
    Triangle<ShortPairs>::add_products(s_, signed_steps_, steps_, (z.size() + 1) / 2,
                                       [&](float* to, const ShortPairs& sum) MEMEPLEX_INLINED {
                                         fma(worth, sum.floats(), FloatPack::load(to)).store(to);
                                       });
    const double* path = z[z.size() - 1];
    lag_ += weights_.back() * std::inner_product(path, path + n_, path, 0.0);
    for (const double weight : weights) lag_ += kLagPerWeight * std::max(weight, 0.0);
  }

  bool is_stale() const { return lag_ > kMostLag; }

  // Brings U up to date, as RU with R'R = kept (I + S), and `whitened` with it. False if C is too
  // near singular for single precision.
  bool factor(double* whitened) {
    if (!change_) change_.emplace(n_, false);
    Panels<double>& change = change_->entries();
    each_entry([&](std::size_t i, std::size_t j) {
      change(i, j) = kept_ * (std::exchange(s_(i, j), 0) + (i == j ? 1.0 : 0.0));
    });
    kept_ = 1;
    lag_ = 0;
    if (!change_->factor(change)) return false;
    change_->whiten(whitened, whitened);
    u_.premultiply(*change_);
    round_factor();

    const Panels<double>& u = u_.entries();
    for (std::size_t j = 0; j < n_; j += kLanes) {
      Pack squares = 0.0;
      for (std::size_t i = 0; i < std::min(n_, j + kLanes); ++i)
        squares = squares + square(load(u.pack(i, j)));
      squares.store(&variances_[j]);
    }
    for (std::size_t i = 0; i < n_; ++i) {
      if (!(u(i, i) * u(i, i) > 1e-13 * variances_[i])) return false;
    }
    return true;
  }

  double variance(std::size_t i) const { return variances_[i]; }
  double narrowest() const { return u_.narrowest(); }

  void serialize(Archive& archive) {
    archive(u_, s_, kept_, lag_);
    archive.same_length(variances_);
    round_factor();
  }

 private:
  using Floats = Panels<float>;
  static constexpr std::size_t kColumns = Floats::kColumns;

  // The lag bounds the share by which a variance has changed: that along the path, and what samples
  // add, which seldom lie beyond three deviations in any one direction.
  static constexpr double kMostLag = 0.4;
  static constexpr double kLagPerWeight = 9;

  // Visits the upper triangle in the order of its memory.
  template <class Use>
  HWY_INLINE void each_entry(Use use) const {
    for (std::size_t first = 0; first < n_; first += kLanes) {
      const std::size_t end = std::min(n_, first + kLanes);
      for (std::size_t i = 0; i < end; ++i) {
        for (std::size_t j = std::max(first, i); j < end; ++j) use(i, j);
      }
    }
  }

  void round_factor() {
    const Panels<double>& u = u_.entries();
    each_entry(
        [&](std::size_t i, std::size_t j) { rounded_u_(i, j) = static_cast<float>(u(i, j)); });
  }

  // Writes each step, times the root of its weight, as whole multiples of the unit that it returns.
  // No sum of products can exceed the greatest sum of squares, which the unit makes 2^29.
  double shorten(const Points& z, std::span<const double> weights) {
    const std::size_t pairs = (z.size() + 1) / 2;
    rows_.resize(2 * pairs * stride_);
    std::fill(rows_.end() - static_cast<std::ptrdiff_t>(stride_), rows_.end(), 0);
    std::vector<float> squares(stride_);
    for (std::size_t k = 0; k < z.size(); ++k) {
      const double root = std::sqrt(std::abs(weights[k]));
      const double* step = z[k];
      float* row = &rows_[k * stride_];
      for (std::size_t j = 0; j < n_; ++j) {
        row[j] = static_cast<float>(root * step[j]);
        squares[j] += row[j] * row[j];
      }
    }
    const double unit = std::sqrt(std::max<double>(std::ranges::max(squares), 1e-30) * 0x1p-29);

    steps_.resize(pairs);
    signed_steps_.resize(pairs);
    const auto scale = static_cast<float>(1 / unit);
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      const auto sign = [&](std::size_t k) {
        return k < z.size() && weights[k] < 0 ? -1.0F : 1.0F;
      };
      const FloatPack first_sign = sign(2 * pair);
      const FloatPack second_sign = sign(2 * pair + 1);
      for (std::size_t j = 0; j < n_; j += kColumns) {
        const FloatPack first = scale * FloatPack::load(&rows_[2 * pair * stride_ + j]);
        const FloatPack second = scale * FloatPack::load(&rows_[(2 * pair + 1) * stride_ + j]);
        ShortPairs::of(first, second).store(steps_.pack(pair, j));
        ShortPairs::of(first_sign * first, second_sign * second).store(signed_steps_.pack(pair, j));
      }
    }
    return unit;
  }

  std::size_t n_, stride_;
  CholeskyFactor u_;
  Floats rounded_u_, s_;
  Aligned<double> variances_;  // of U'U
  double kept_ = 1;
  double lag_ = 0;

  // Room for the moment.
  std::vector<double> weights_;
  std::optional<CholeskyFactor> change_;
  Panels<std::int32_t> steps_, signed_steps_;
  mutable Aligned<float> rows_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
