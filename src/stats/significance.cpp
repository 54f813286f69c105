#include "stats/significance.h"

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

#include "stats/round_off.h"

namespace memeplex {
namespace {

std::vector<std::size_t> ascending_order(std::span<const double> values) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) order.push_back(i);
  }
  std::ranges::sort(order, {}, [&](std::size_t i) { return values[i]; });
  return order;
}

// About their mean. Ties lower it, which is all that the tie corrections say.
double rank_squares(std::span<const double> ranks) {
  const double middle = (static_cast<double>(ranks.size()) + 1) / 2;
  double squares = 0;
  for (const double rank : ranks) squares += (rank - middle) * (rank - middle);
  return squares;
}

bool has_ties(std::vector<double> values) {
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) != values.end();
}

double normal_p(double distance, double deviation) {
  if (distance <= 0) return 1;
  return 2 * cdf(complement(boost::math::normal(), distance / deviation));
}

// The ways to get each U are the coefficients of a Gaussian binomial coefficient.
double exact_rank_sum_p(std::size_t fewer, std::size_t more, std::size_t u) {
  std::vector<long double> chance(u + 1);
  chance[0] = 1;
  for (std::size_t i = 1; i <= fewer; ++i) {
    for (std::size_t k = u; k >= more + i; --k) chance[k] -= chance[k - more - i];
    for (std::size_t k = i; k <= u; ++k) chance[k] += chance[k - i];
    for (long double& one : chance) one *= static_cast<long double>(i) / (more + i);
  }
  return std::min(1.0, static_cast<double>(2 * std::reduce(chance.begin(), chance.end())));
}

// Over every way to give the ranks signs. Twice a shared rank is whole.
double exact_signed_rank_p(std::span<const double> ranks, double lesser_sum) {
  std::vector<double> chance(static_cast<std::size_t>(2 * lesser_sum) + 1);
  chance[0] = 1;
  for (const double rank : ranks) {
    const auto step = static_cast<std::size_t>(2 * rank);
    for (std::size_t k = chance.size(); k-- > 0;)
      chance[k] = (chance[k] + (k >= step ? chance[k - step] : 0)) / 2;
  }
  return std::min(1.0, 2 * std::reduce(chance.begin(), chance.end()));
}

}  // namespace

std::vector<double> average_ranks(std::span<const double> values) {
  const std::vector<std::size_t> order = ascending_order(values);
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
    for (std::size_t i = first; i < end; ++i)
      ranks[order[i]] = static_cast<double>(first + 1 + end) / 2;
  }
  return ranks;
}

RankSum rank_sum_test(std::span<const double> first, std::span<const double> second) {
  if (first.empty() || second.empty()) return {NAN, NAN};
  std::vector<double> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  const std::vector<double> ranks = average_ranks(all);
  const auto m = static_cast<double>(first.size());
  const auto n = static_cast<double>(second.size());
  const double u = std::reduce(ranks.begin(), ranks.begin() + std::ssize(first)) - m * (m + 1) / 2;
  const double first_lower = (m * n - u) / (m * n);
  if (std::min(m, n) <= 8 && !has_ties(all)) {
    return {exact_rank_sum_p(std::min(first.size(), second.size()),
                             std::max(first.size(), second.size()),
                             static_cast<std::size_t>(std::min(u, m * n - u))),
            first_lower};
  }
  const double variance = m * n * rank_squares(ranks) / ((m + n) * (m + n - 1));
  return {normal_p(std::abs(u - m * n / 2) - 0.5, std::sqrt(variance)), first_lower};
}

double welch_test(SampleMoments first, SampleMoments second) {
  const double own = first.deviation / std::sqrt(first.size);
  const double error = std::hypot(own, second.deviation / std::sqrt(second.size));
  const double gap = std::abs(first.mean - second.mean);
  if (!(first.size > 1 && second.size > 1) || !std::isfinite(error + gap)) return NAN;
  if (gap == 0) return 1;
  if (gap > 1e100 * error) return 0;
  const double share = (own / error) * (own / error);
  const double freedom =
      1 / (share * share / (first.size - 1) + (1 - share) * (1 - share) / (second.size - 1));
  return 2 * cdf(complement(boost::math::students_t(freedom), gap / error));
}

SignedRank signed_rank_test(std::span<const double> first, std::span<const double> second) {
  if (first.empty()) return {NAN, 0, 0};
  std::vector<double> gaps;
  std::vector<bool> lower;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] == second[i]) continue;
    gaps.push_back(std::abs(first[i] - second[i]));
    lower.push_back(first[i] < second[i]);
  }
  std::vector<double*> each_gap;
  each_gap.reserve(gaps.size());
  for (double& gap : gaps) each_gap.push_back(&gap);
  level_round_off(each_gap);
  const std::vector<double> ranks = average_ranks(gaps);
  SignedRank test{};
  double variance = 0;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    (lower[i] ? test.first_lower : test.first_higher) += ranks[i];
    variance += ranks[i] * ranks[i];
  }
  const bool distinct = gaps.size() == first.size() && !has_ties(gaps);
  test.p = first.size() <= (distinct ? 50 : 13)
               ? exact_signed_rank_p(ranks, std::min(test.first_lower, test.first_higher))
               : normal_p(std::abs(test.first_lower - test.first_higher), std::sqrt(variance));
  return test;
}

std::size_t pairs_needed(std::size_t tests) {
  std::size_t pairs = 1;
  for (auto least_p = static_cast<double>(tests); least_p >= kSignificance; least_p /= 2) ++pairs;
  return pairs;
}

double Friedman::p_between(std::size_t first, std::size_t second) const {
  return normal_p(std::abs(mean_ranks[first] - mean_ranks[second]), standard_error);
}

Friedman friedman_test(const std::vector<std::vector<double>>& blocks) {
  const auto n = static_cast<double>(blocks.size());
  const auto k = static_cast<double>(blocks.front().size());
  Friedman test{std::vector<double>(blocks.front().size()), 1, std::sqrt(k * (k + 1) / (6 * n))};
  double within = 0;
  for (const std::vector<double>& block : blocks) {
    const std::vector<double> ranks = average_ranks(block);
    within += rank_squares(ranks);
    for (std::size_t j = 0; j < ranks.size(); ++j) test.mean_ranks[j] += ranks[j];
  }
  for (double& rank : test.mean_ranks) rank /= n;
  if (within > 0) {
    const double statistic = (k - 1) * n * n * rank_squares(test.mean_ranks) / within;
    test.p = cdf(complement(boost::math::chi_squared(k - 1), statistic));
  }
  return test;
}

std::vector<double> holm(std::span<const double> p) {
  const std::vector<std::size_t> order = ascending_order(p);
  std::vector<double> adjusted(p.size(), NAN);
  double highest = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    highest = std::max(highest, static_cast<double>(order.size() - i) * p[order[i]]);
    adjusted[order[i]] = std::min(1.0, highest);
  }
  return adjusted;
}

}  // namespace memeplex
