#include "optimize/algorithms/cmaes_rules.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "simd/elementary.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

double total_of(std::span<const double> w) { return std::accumulate(w.begin(), w.end(), 0.0); }

double effective_size(std::span<const double> w) {
  return total_of(w) * total_of(w) / std::inner_product(w.begin(), w.end(), w.begin(), 0.0);
}

void scale_to_total(std::span<double> w, double total) {
  const double scale = total / total_of(w);
  for (double& one : w) one *= scale;
}

}  // namespace

std::size_t usual_lambda(std::size_t dimension) {
  return 4 + static_cast<std::size_t>(3 * portable_log(static_cast<double>(dimension)));
}

double longest_step(std::size_t dimension) {
  const auto n = static_cast<double>(dimension);
  return std::sqrt(n) + 2 * n / (n + 2);
}

CmaesParameters::CmaesParameters(std::size_t dimension, std::size_t lambda, bool diagonal)
    : w(lambda) {
  const auto n = static_cast<double>(dimension);
  for (std::size_t i = 0; i < lambda; ++i)
    w[i] = static_cast<double>(lambda + 1) / static_cast<double>(2 * (i + 1));
  log_in_place(w);
  const std::span<double> better = std::span(w).first(lambda / 2);
  const std::span<double> worse = std::span(w).subspan(lambda / 2);
  mu_eff = effective_size(better);

  c_sigma = (mu_eff + 2) / (n + mu_eff + 5);
  d_sigma = 1 + 2 * std::max(0.0, std::sqrt((mu_eff - 1) / (n + 1)) - 1) + c_sigma;
  c_c = (4 + mu_eff / n) / (n + 4 + 2 * mu_eff / n);
  const double alpha_cov = diagonal ? 2 * (n + 2) / 3 : 2;
  c_1 = alpha_cov / ((n + 1.3) * (n + 1.3) + mu_eff);
  c_mu = std::min(1 - c_1,
                  alpha_cov * (0.25 + mu_eff + 1 / mu_eff - 2) / ((n + 2) * (n + 2) + mu_eff));

  const double alpha_mu = 1 + c_1 / c_mu;
  const double alpha_mu_eff = 1 + 2 * effective_size(worse) / (mu_eff + 2);
  const double alpha_positive_definite = (1 - c_1 - c_mu) / (n * c_mu);
  scale_to_total(better, 1);
  scale_to_total(worse, -std::min({alpha_mu, alpha_mu_eff, alpha_positive_definite}));
  sum_of_w = total_of(w);

  expected_norm = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
  generations_per_factoring =
      static_cast<std::uint64_t>(std::max(1.0, 1 / (10 * n * (c_1 + c_mu))));
}

bool StallWatch::stalled(double best, double median) {
  return is_flat(best) || stagnates(best, median);
}

// The best value has kept its first 13 digits for 10 + 30 n / lambda generations.
bool StallWatch::is_flat(double best) {
  if (best == level_ || std::abs(best - level_) < 1e-13 * std::abs(level_))
    return ++level_for_ >= 10 + lag_;
  level_ = best;
  level_for_ = 0;
  return false;
}

// Over 120 + 30 n / lambda generations, neither the best nor the median value was typically better
// than over those before.
bool StallWatch::stagnates(double best, double median) {
  bests_.push_back(best);
  medians_.push_back(median);
  if (bests_.size() < 120 + lag_) return false;
  const double earlier_best = std::exchange(past_best_, higher_median(std::exchange(bests_, {})));
  const double earlier_median =
      std::exchange(past_median_, higher_median(std::exchange(medians_, {})));
  return past_best_ >= earlier_best && past_median_ >= earlier_median;
}

}  // namespace memeplex
