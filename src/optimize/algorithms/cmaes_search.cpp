#include "optimize/algorithms/cmaes_search.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "optimize/algorithms/cmaes_rules.h"
#include "optimize/optimizer.h"
#include "simd/elementary.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/cmaes_search.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/covariance-inl.h"
#include "optimize/algorithms/lagged_covariance-inl.h"
#include "optimize/algorithms/unit_box-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

template <class Matrix>
class CmaesKernel final : public CmaesSearch {
 public:
  CmaesKernel(const Box& box, std::size_t lambda, bool diagonal, double sigma)
      : box_(box),
        n_(box.dimension),
        lambda_(lambda),
        p_(n_, lambda, diagonal),
        watch_(n_, lambda),
        sigma_(sigma),
        m_(padded(n_)),
        p_sigma_(m_),
        z_w_(m_),
        c_(make_matrix(n_, diagonal)),
        z_(kLags ? lambda + 1 : lambda, n_),
        y_(kLags ? lambda : lambda + 1, n_),
        weights_(lambda + 1),
        precisions_(m_),
        excess_(lambda) {}

  void start_at(const double* point) override {
    for (std::size_t j = 0; j < n_; ++j) m_[j] = box_.to_unit(point, j, 0);
  }

  void start_anywhere(Random& random) override {
    random.uniforms({m_.data(), n_});
    for (std::size_t j = 0; j < n_; ++j) m_[j] = 2 * m_[j] - 1;
  }

  // x = m + sigma y, with y ~ N(0, C).
  void sample(Random& random, Points& x) override {
    const std::size_t stride = z_.stride();
    random.normals({z_[0], lambda_ * stride});
    c_.color(z_.batch().slice(0, lambda_), y_.batch());
    const std::size_t last = stride - kLanes;
    const Mask live = first_lanes(n_ - last);
    const Pack sigma = sigma_;
    for (std::size_t k = 0; k < lambda_; ++k) {
      select(live, load(z_[k] + last), 0.0).store(z_[k] + last);
      for (std::size_t j = 0; j < stride; j += kLanes)
        box_.from_unit(fma(sigma, load(y_[k] + j), load(&m_[j])), j).store(x[k] + j);
    }
  }

  void inject(std::size_t k, const double* point) override {
    step_to(point, y_[k]);
    c_.whiten(y_[k], z_[k]);
    const double cut = std::min(1.0, longest_step(n_) / std::sqrt(squared_norm(z_[k])));
    for (std::size_t j = 0; j < n_; ++j) {
      y_[k][j] *= cut;
      z_[k][j] *= cut;
    }
  }

  bool learn(std::span<const double> f) override {
    std::span<const std::uint32_t> order = ranking_.order(f);
    median_ = f[order[lambda_ / 2]];
    if (watch_.stalled(f[order.front()], median_)) return false;
    if (measure_excess()) order = ranking_.order(penalized(f, order));
    for (std::size_t rank = 0; rank < lambda_; ++rank)
      weights_[order[rank]] = std::max(p_.w[rank], 0.0);
    const double path_length = cumulate_sigma_path();
    const bool h_sigma = is_plausible(path_length);
    move_mean(h_sigma);
    adapt_covariance(order, h_sigma);
    sigma_ *=
        portable_exp(std::min(1.0, p_.c_sigma / p_.d_sigma * (path_length / p_.expected_norm - 1)));
    if (!factor_if_due()) return false;
    // Steps are lost in rounding, or all span the box many times.
    return sigma_ * c_.narrowest() > 1e-15 && sigma_ * c_.narrowest() < 10;
  }

  double median() const override { return median_; }

  void whiten(const double* point, double* z) const override {
    step_to(point, z);
    c_.whiten(z, z);
  }

  void color(std::span<const double> z, double* point) const override {
    Points rows(2, n_);
    std::ranges::copy(z, rows[0]);
    c_.color(rows.batch().slice(0, 1), rows.batch().slice(1, 1));
    for (std::size_t j = 0; j < n_; j += kLanes)
      box_.from_unit(fma(sigma_, load(rows[1] + j), load(&m_[j])), j).store(point + j);
  }

  void keep_deviation(std::size_t j, double least) override {
    const double factor = least / (sigma_ * std::sqrt(c_.variance(j)));
    if (!(factor > 1)) return;
    c_.stretch(j, factor);
    if (!kLags) y_[lambda_][j] *= factor;
  }

  void serialize(Archive& archive) override {
    archive(watch_, generation_, first_path_share_, sigma_);
    archive.same_length(m_);
    archive.same_length(p_sigma_);
    archive(c_, z_, y_);
  }

 private:
  static constexpr bool kLags = std::is_same_v<Matrix, LaggedCovariance>;

  static Matrix make_matrix(std::size_t n, [[maybe_unused]] bool diagonal) {
    if constexpr (kLags) {
      return Matrix(n);
    } else {
      return Matrix(n, diagonal);
    }
  }

  // The steps that C learns from, and then p_c.
  Points& steps() { return kLags ? z_ : y_; }

  // False if C has become singular.
  bool factor_if_due() {
    ++generation_;
    if constexpr (kLags) {
      return !c_.is_stale() || c_.factor(z_[lambda_]);
    } else {
      return generation_ % p_.generations_per_factoring != 0 || c_.factor();
    }
  }

  void step_to(const double* point, double* y) const {
    for (std::size_t j = 0; j < n_; ++j) y[j] = (box_.to_unit(point, j, m_[j]) - m_[j]) / sigma_;
  }

  double squared_norm(const double* row) const {
    Pack squares = 0.0;
    for (std::size_t j = 0; j < n_; j += kLanes)
      squares = fma(load(row + j), load(row + j), squares);
    return sum(squares);
  }

  // Sets each sample's squared distance from the box, in deviations of each coordinate. False if
  // all are inside.
  bool measure_excess() {
    const auto excess = [&](std::size_t k, std::size_t j) HWY_ATTR {
      return UnitBox::excess(fma(sigma_, load(y_[k] + j), load(&m_[j])));
    };
    Pack any = 0.0;
    for (std::size_t k = 0; k < lambda_; ++k) {
      for (std::size_t j = 0; j < n_; j += kLanes) any = max(any, excess(k, j));
    }
    if (sum(any) == 0) return false;
    for (std::size_t j = 0; j < n_; ++j) precisions_[j] = 1 / (sigma_ * sigma_ * c_.variance(j));
    for (std::size_t k = 0; k < lambda_; ++k) {
      Pack squares = 0.0;
      for (std::size_t j = 0; j < n_; j += kLanes)
        squares = fma(square(excess(k, j)), load(&precisions_[j]), squares);
      excess_[k] = sum(squares);
    }
    return true;
  }

  // The penalty follows the spread of the values, so the objective's scale does not matter.
  std::span<const double> penalized(std::span<const double> f,
                                    std::span<const std::uint32_t> order) {
    std::size_t finite = lambda_;
    while (finite > 0 && f[order[finite - 1]] == kWorst) --finite;
    const double quartile_range = finite == 0 ? 0 : f[order[3 * finite / 4]] - f[order[finite / 4]];
    const double weight = std::min(quartile_range / std::sqrt(n_), 1e200);
    for (std::size_t k = 0; k < lambda_; ++k) excess_[k] = f[k] + weight * excess_[k];
    return excess_;
  }

  // The pack at j of the weighted mean of the better half of the rows.
  HWY_INLINE Pack recombined(const Points& rows, std::size_t j) const {
    return MatrixProduct::dot(weights_.data(), 1, rows[0] + j, rows.stride(), lambda_);
  }

  // Returns the length of p_sigma.
  double cumulate_sigma_path() {
    const double gain = std::sqrt(p_.c_sigma * (2 - p_.c_sigma) * p_.mu_eff);
    for (std::size_t j = 0; j < n_; j += kLanes) {
      const Pack z_w = recombined(z_, j);
      z_w.store(&z_w_[j]);
      fma(1 - p_.c_sigma, load(&p_sigma_[j]), gain * z_w).store(&p_sigma_[j]);
    }
    first_path_share_ *= (1 - p_.c_sigma) * (1 - p_.c_sigma);
    return std::sqrt(squared_norm(p_sigma_.data()));
  }

  // A longer path means that sigma is far too small, and C must not grow in its stead.
  bool is_plausible(double path_length) const {
    return path_length / std::sqrt(1 - first_path_share_) <
           (1.4 + 2 / static_cast<double>(n_ + 1)) * p_.expected_norm;
  }

  // Also cumulates p_c.
  void move_mean(bool h_sigma) {
    const double gain = h_sigma ? std::sqrt(p_.c_c * (2 - p_.c_c) * p_.mu_eff) : 0;
    double* p_c = steps()[lambda_];
    for (std::size_t j = 0; j < n_; j += kLanes) {
      const Pack y_w = recombined(y_, j);
      fma(sigma_, y_w, load(&m_[j])).store(&m_[j]);
      fma(1 - p_.c_c, load(p_c + j), gain * (kLags ? load(&z_w_[j]) : y_w)).store(p_c + j);
    }
  }

  // The rank-one and rank-mu updates. Steps with a negative weight count as of one length.
  void adapt_covariance(std::span<const std::uint32_t> order, bool h_sigma) {
    for (std::size_t rank = 0; rank < lambda_; ++rank) {
      const std::size_t k = order[rank];
      weights_[k] = p_.c_mu * p_.w[rank];
      if (p_.w[rank] < 0) weights_[k] *= static_cast<double>(n_) / (squared_norm(z_[k]) + 1e-100);
    }
    weights_[lambda_] = p_.c_1;
    const double delta = h_sigma ? 0 : p_.c_c * (2 - p_.c_c);
    c_.update(1 + p_.c_1 * delta - p_.c_1 - p_.c_mu * p_.sum_of_w, steps(), weights_);
  }

  UnitBox box_;
  std::size_t n_, lambda_;
  CmaesParameters p_;
  StallWatch watch_;
  std::uint64_t generation_ = 0;
  double first_path_share_ = 1;  // (1 - c_sigma)^(2 generation)
  double sigma_;
  Aligned<double> m_, p_sigma_, z_w_;
  Matrix c_;
  Points z_, y_;  // of each sample

  double median_ = kWorst;
  Ranking ranking_;
  std::vector<double> weights_;  // of each of the steps
  Aligned<double> precisions_;
  std::vector<double> excess_;
};

std::unique_ptr<CmaesSearch> make_kernel(const Box& box, std::size_t lambda, CmaesSearch::Form form,
                                         double sigma) {
  if (form == CmaesSearch::kLagged)
    return std::make_unique<CmaesKernel<LaggedCovariance>>(box, lambda, false, sigma);
  return std::make_unique<CmaesKernel<Covariance>>(box, lambda, form == CmaesSearch::kDiagonal,
                                                   sigma);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_kernel);

std::unique_ptr<CmaesSearch> CmaesSearch::make(const Box& box, std::size_t lambda, Form form,
                                               double sigma) {
  return HWY_DYNAMIC_DISPATCH(make_kernel)(box, lambda, form, sigma);
}

}  // namespace memeplex
#endif
