#include "models/ensemble/stacking.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "simd/random.h"
#include "simd/ranking.h"

namespace memeplex {
namespace {

constexpr std::size_t kWeightings = 32;
constexpr std::size_t kPicks = 10;
constexpr double kLeastShare = 0.02;
constexpr double kMostExcess = 1.2;  // times the least squared error

// Adds to `shares` the models that, picked one at a time and maybe again, most lower the error of
// their mean (Caruana et al. 2004).
void pick_models(const std::vector<double>& products, std::vector<double>& shares) {
  const std::size_t models = shares.size();
  std::vector<double> growth(models);
  for (std::size_t m = 0; m < models; ++m) growth[m] = products[m * models + m];
  // A far worse model can lower the error only by happening to err the other way.
  const double worst_kept = std::min(growth.back(), kMostExcess * std::ranges::min(growth));
  for (double& own : growth) own = own <= worst_kept ? own : HUGE_VAL;
  for (std::size_t pick = 0; pick < kPicks; ++pick) {
    const std::size_t best = position_of_least(growth);
    shares[best] += 1.0 / (kPicks * kWeightings);
    for (std::size_t m = 0; m < models; ++m) growth[m] += 2 * products[best * models + m];
  }
}

}  // namespace

Stacking::Stacking(const Columns& errors, const std::vector<std::uint32_t>& groups,
                   const std::vector<double>& row_weights)
    : models_(errors.size()),
      products_(std::ranges::max(groups) + 1, std::vector<double>(models_ * models_)) {
  for (std::size_t row = 0; row < groups.size(); ++row) {
    double* product = products_[groups[row]].data();
    for (const std::vector<double>& one : errors) {
      for (const std::vector<double>& other : errors)
        *product++ += row_weights[row] * one[row] * other[row];
    }
  }
}

std::vector<double> Stacking::shares_without(std::size_t group, Key key) const {
  Random random(key);
  std::vector<double> shares(models_);
  std::vector<double> weights(products_.size());
  for (std::size_t weighting = 0; weighting < kWeightings; ++weighting) {
    random.exponentials(weights);  // Rubin's Bayesian bootstrap
    std::vector<double> products(models_ * models_);
    for (std::size_t g = 0; g < products_.size(); ++g) {
      for (std::size_t i = 0; g != group && i < products.size(); ++i)
        products[i] += weights[g] * products_[g][i];
    }
    pick_models(products, shares);
  }
  // These would slow the model more than they change it.
  for (double& share : shares) share = share < kLeastShare ? 0 : share;
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

double Stacking::skill(Key key) const {
  double squares = 0;
  double of_last = 0;
  for (std::size_t g = 0; g < products_.size(); ++g) {
    const std::vector<double> shares = shares_without(g, key);
    for (std::size_t i = 0; i < models_ * models_; ++i)
      squares += shares[i / models_] * shares[i % models_] * products_[g][i];
    of_last += products_[g].back();
  }
  return 1 - squares / of_last;
}

bool beats_the_mean(const Stacking& stacking, const std::vector<double>& mean_squares, Key key) {
  constexpr double kLeastSkill = 0.06;
  return stacking.skill(key) > kLeastSkill ||
         1 - mean_squares.front() / mean_squares.back() > kLeastSkill;
}

}  // namespace memeplex
