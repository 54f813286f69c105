#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "optimize/algorithms/cmaes_rules.h"
#include "optimize/optimizer.h"
#include "simd/elementary.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/cmaes.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/covariance-inl.h"
#include "optimize/algorithms/unit_box-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// One search of CMA-ES with negative weights, as in Hansen's tutorial (arXiv 1604.00772). It
// departs in using a Cholesky factor of C for the symmetric root. A sample outside the box is
// evaluated on the wall, and ranked with a penalty. Mirroring it would draw large populations to
// the walls.
class CmaesSearch {
 public:
  CmaesSearch(std::size_t dimension, std::size_t lambda, bool diagonal, double sigma)
      : n_(dimension),
        lambda_(lambda),
        p_(dimension, lambda, diagonal),
        watch_(dimension, lambda),
        sigma_(sigma),
        m_(padded(dimension)),
        p_sigma_(m_),
        c_(dimension, diagonal),
        z_(lambda, dimension),
        y_(lambda + 1, dimension),
        weights_(lambda + 1),
        precisions_(m_),
        excess_(lambda) {}

  std::span<double> mean() { return {m_.data(), n_}; }

  // x = m + sigma y, with y ~ N(0, C).
  void sample(Random& random, const UnitBox& box, Points& x) {
    const std::size_t stride = z_.stride();
    random.normals({z_[0], lambda_ * stride});
    c_.color(z_.batch(), y_.batch());
    for (std::size_t j = 0; j < stride; j += kLanes) {
      const Mask live = first_lanes(n_ - j);
      for (std::size_t k = 0; k < lambda_; ++k) {
        select(live, load(z_[k] + j), 0.0).store(z_[k] + j);
        box.from_unit(fma(sigma_, load(y_[k] + j), load(&m_[j])), j).store(x[k] + j);
      }
    }
  }

  // Takes a point for sample k. Its step is cut to a length that sampling might have given.
  void inject(std::size_t k, const double* point, const UnitBox& box) {
    for (std::size_t j = 0; j < n_; ++j) y_[k][j] = (box.to_unit(point, j, m_[j]) - m_[j]) / sigma_;
    c_.whiten(y_[k], z_[k]);
    const auto n = static_cast<double>(n_);
    const double cut =
        std::min(1.0, (std::sqrt(n) + 2 * n / (n + 2)) / std::sqrt(squared_norm(z_[k])));
    for (std::size_t j = 0; j < n_; ++j) {
      y_[k][j] *= cut;
      z_[k][j] *= cut;
    }
  }

  // Learns from the values of the samples. False if the search has no more to gain.
  bool learn(std::span<const double> f) {
    std::span<const std::uint32_t> order = ranking_.order(f);
    if (watch_.stalled(f[order.front()], f[order[lambda_ / 2]])) return false;
    if (measure_excess()) order = ranking_.order(penalized(f, order));
    for (std::size_t rank = 0; rank < lambda_; ++rank)
      weights_[order[rank]] = std::max(p_.w[rank], 0.0);
    const double path_length = cumulate_sigma_path();
    const bool h_sigma = is_plausible(path_length);
    move_mean(h_sigma);
    adapt_covariance(order, h_sigma);
    sigma_ *=
        portable_exp(std::min(1.0, p_.c_sigma / p_.d_sigma * (path_length / p_.expected_norm - 1)));
    if (++generation_ % p_.generations_per_factoring == 0 && !c_.factor()) return false;
    // Steps are lost in rounding, or all span the box many times.
    return sigma_ * c_.narrowest() > 1e-15 && sigma_ * c_.narrowest() < 10;
  }

  void serialize(Archive& archive) {
    archive(watch_, generation_, first_path_share_, sigma_);
    archive.same_length(m_);
    archive.same_length(p_sigma_);
    archive(c_, z_, y_);
  }

 private:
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
      fma(1 - p_.c_sigma, load(&p_sigma_[j]), gain * recombined(z_, j)).store(&p_sigma_[j]);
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
    double* p_c = y_[lambda_];
    for (std::size_t j = 0; j < n_; j += kLanes) {
      const Pack y_w = recombined(y_, j);
      fma(sigma_, y_w, load(&m_[j])).store(&m_[j]);
      fma(1 - p_.c_c, load(p_c + j), gain * y_w).store(p_c + j);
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
    c_.update(1 + p_.c_1 * delta - p_.c_1 - p_.c_mu * p_.sum_of_w, y_, weights_);
  }

  std::size_t n_, lambda_;
  CmaesParameters p_;
  StallWatch watch_;
  std::uint64_t generation_ = 0;
  double first_path_share_ = 1;  // (1 - c_sigma)^(2 generation)
  double sigma_;
  Aligned<double> m_, p_sigma_;
  Covariance c_;
  Points z_;
  Points y_;  // of each sample, and then p_c

  Ranking ranking_;
  std::vector<double> weights_;  // of each row of y_
  Aligned<double> precisions_;
  std::vector<double> excess_;
};

// CMA-ES that starts again, anywhere and with twice the population, when a search ends (IPOP). Its
// members are the last samples, so it learns from them only once migrants have had their chance.
class Cmaes final : public Optimizer {
 public:
  Cmaes(const Options& options, const Shape& shape, const Box& box, Key key)
      : Optimizer(shape.population, box, key),
        unit_(box),
        diagonal_(shape.matrix_rows == 0),
        first_sigma_(2 * options.number("sigma")),
        most_lambda_(shape.growth * shape.population),
        search_(new_search()) {}

 private:
  CmaesSearch new_search() const {
    return {box_.dimension, members_.size(), diagonal_, first_sigma_};
  }

  Batch propose(double /*progress*/) override {
    if (!std::exchange(sampled_, true)) {
      start_at(members_.x[members_.best()]);
    } else if (!search_.learn(members_.f)) {
      restart();
    }
    search_.sample(random_, unit_, members_.x);
    return members_.x.batch();
  }

  void start_at(const double* point) {
    for (std::size_t j = 0; j < box_.dimension; ++j) search_.mean()[j] = unit_.to_unit(point, j, 0);
  }

  void restart() {
    members_.resize(std::min(2 * members_.size(), most_lambda_));
    search_ = new_search();
    random_.uniforms(search_.mean());
    for (double& coordinate : search_.mean()) coordinate = 2 * coordinate - 1;
  }

  bool accept(std::span<const double> values) override {
    std::ranges::copy(values, members_.f.begin());
    return true;
  }

  void admitted(std::size_t member) override {
    if (sampled_) search_.inject(member, members_.x[member], unit_);
  }

  void serialize_size(Archive& archive) override {
    std::uint64_t lambda = members_.size();
    archive.within(lambda, members_.size(), most_lambda_);
    if (lambda == members_.size()) return;
    members_.resize(lambda);
    search_ = new_search();
  }

  void serialize_more(Archive& archive) override { archive(sampled_, search_); }

  UnitBox unit_;
  bool diagonal_;
  double first_sigma_;
  std::size_t most_lambda_;
  bool sampled_ = false;
  CmaesSearch search_;
};

std::unique_ptr<Optimizer> make_cmaes(const Options& options, const Shape& shape, const Box& box,
                                      Key key) {
  return std::make_unique<Cmaes>(options, shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {
namespace {

// Here a full matrix costs each evaluation a tenth of a millisecond or more, and takes millions of
// evaluations to learn.
constexpr std::size_t kMostFullDimensions = 1000;

// The doublings that a run has room for. A search takes a hundred generations or more, which
// bounds what a budget in iterations can cost, and what one in evaluations can hold in memory.
std::uint64_t affordable_growth(std::uint64_t lambda, std::uint64_t doublings, Budget budget) {
  constexpr std::uint64_t kGenerations = 100;
  if (budget.unit == Budget::kIterations)
    doublings = std::min(doublings, budget.amount / kGenerations);
  const std::uint64_t most = budget.unit == Budget::kIterations
                                 ? kMostIndividuals
                                 : std::min(kMostIndividuals, budget.amount / kGenerations);
  std::uint64_t growth = 1;
  for (; doublings > 0 && 2 * growth * lambda <= most; --doublings) growth *= 2;
  return growth;
}

Shape cmaes_shape(const Options& options, const Extent& extent) {
  const std::size_t n = extent.dimension;
  const std::string& covariance = options.text("covariance");
  if (covariance == "full" && n > kMostFullDimensions) {
    options["covariance"].refuse(
        "a full matrix is too slow to learn beyond {}, and this problem has {}; use diagonal, or "
        "lsrtde",
        counted(kMostFullDimensions, "dimension"), counted(n, "dimension"));
  }
  Shape shape =
      auto_shape(options, 4 + static_cast<std::uint64_t>(3 * portable_log(static_cast<double>(n))));
  shape.growth = affordable_growth(shape.population, options.whole("doublings"), extent.budget);
  if (covariance != "diagonal" && n <= kMostFullDimensions) shape.matrix_rows = 2 * n;
  return shape;
}

}  // namespace

HWY_EXPORT(make_cmaes);

OptimizerKind cmaes_kind() {
  return {"cmaes",
          "CMA-ES, with restarts that double its population",
          {auto_population_option(4),
           Option::number("sigma", "0.2", 1e-12, 1, "first step size, as a share of the range"),
           Option::whole("doublings", "9", 0, 20, "most restarts that double the population"),
           Option::choice("covariance", {"auto", "full", "diagonal"},
                          "what is learnt; auto is full up to 1,000 dimensions")},
          cmaes_shape,
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_cmaes)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
