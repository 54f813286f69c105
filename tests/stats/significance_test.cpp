// The expected values are those of SciPy 1.18 and NumPy, with their default options.

#include "stats/significance.h"

#include "stats/quantiles.h"
#include "support/property.h"

namespace memeplex {
namespace {

using Sample = std::vector<double>;

// i * factor % modulus + offset, for i from 1.
Sample residues(int count, int factor, int modulus, double offset = 0) {
  Sample values;
  for (int i = 1; i <= count; ++i) values.push_back(i * factor % modulus + offset);
  return values;
}

Sample scaled_squares(int count, double divisor, double offset) {
  Sample values;
  for (int i = 1; i <= count; ++i) values.push_back(i * i / divisor + offset);
  return values;
}

std::vector<Sample> blocks_of(const std::vector<Sample>& treatments) {
  std::vector<Sample> blocks(treatments[0].size());
  for (const Sample& treatment : treatments) {
    for (std::size_t b = 0; b < blocks.size(); ++b) blocks[b].push_back(treatment[b]);
  }
  return blocks;
}

Approx closely(double value) { return Approx(value).epsilon(1e-11).scale(0); }

TEST_CASE("rank-sum tests match SciPy") {
  const auto check = [](const Sample& first, const Sample& second, double p, double first_lower) {
    CHECK(rank_sum_test(first, second).p == closely(p));
    CHECK(rank_sum_test(first, second).first_lower == closely(first_lower));
  };
  check({1.1, 2.2, 3.3, 4.4}, {3, 5, 6, 7, 8}, 0.06349206349206349, 0.9);
  check(residues(8, 7, 101), residues(40, 13, 103, 0.5), 0.1742134179374545, 0.65625);
  check(residues(9, 7, 101), residues(9, 13, 103, 0.5), 0.7239320396139757, 5.0 / 9);
  check({1, 2, 2, 3}, {2, 3, 3, 4, 5}, 0.09934224785346528, 0.85);
  check(residues(100, 7, 11), residues(100, 5, 13), 0.05906722725678564, 0.57705);
  check(Sample(100, 0.0), residues(100, 7, 101, 1), 5.6400152103706336e-39, 1);
  check({1}, {2}, 1, 1);
  check({1, 2, HUGE_VAL}, {HUGE_VAL, HUGE_VAL, HUGE_VAL, 4}, 0.24188659940883073, 19.0 / 24);
  CHECK(std::isnan(rank_sum_test({}, Sample{1}).p));
}

TEST_CASE("signed-rank tests match SciPy") {
  const auto check = [](const Sample& first, const Sample& second, double p, double lesser_sum) {
    const SignedRank test = signed_rank_test(first, second);
    CHECK(test.p == closely(p));
    CHECK(std::min(test.first_lower, test.first_higher) == lesser_sum);
  };
  check(residues(12, 7, 101), scaled_squares(12, 7, 20.01), 0.01611328125, 9);
  check(residues(12, 7, 5), residues(12, 3, 7), 0.2099609375, 22);
  check(residues(30, 7, 5), residues(30, 3, 7), 0.03505566755119733, 111);
  check(residues(50, 7, 101), scaled_squares(50, 21, 0.01), 0.21866240175859453, 509);
  check(residues(51, 7, 101), scaled_squares(51, 21, 0.01), 0.31587970049254877, 556);
  CHECK(signed_rank_test(Sample{1, 5}, Sample{3, 4}).first_lower == 2);
}

TEST_CASE("Friedman's test matches SciPy") {
  const Friedman distinct = friedman_test(
      blocks_of({residues(12, 7, 101), residues(12, 13, 103, 0.5), residues(12, 29, 107, 0.25)}));
  CHECK(distinct.p == closely(0.3384654251067438));
  CHECK(distinct.mean_ranks == Sample{1.75, 23.0 / 12, 28.0 / 12});
  CHECK(distinct.p_between(0, 2) == closely(0.15304188415881997));

  const Friedman tied = friedman_test(
      blocks_of({residues(12, 7, 3), residues(12, 3, 4), residues(12, 2, 5), residues(12, 1, 2)}));
  CHECK(tied.p == closely(0.021555775211426147));
  CHECK(tied.mean_ranks == Sample{28.0 / 12, 2.75, 38.0 / 12, 1.75});
}

// SciPy gives 1 for some sizes and versions, and NaN for others.
TEST_CASE("equal values are no evidence of a difference") {
  const Sample equal(GENERATE(1, 6, 30), 3.0);
  CHECK(rank_sum_test(equal, equal).p == 1);
  CHECK(signed_rank_test(equal, equal).p == 1);
  const Friedman test = friedman_test(blocks_of({equal, equal, equal}));
  CHECK(test.p == 1);
  CHECK(test.mean_ranks == Sample{2, 2, 2});
  CHECK(test.p_between(0, 1) == 1);
}

TEST_CASE("Holm's correction steps down and skips what was not tested") {
  const Sample adjusted = holm(Sample{0.04, NAN, 0.01, 0.03, 0.6, 0.7});
  CHECK(adjusted[0] == closely(0.12));
  CHECK(std::isnan(adjusted[1]));
  CHECK(adjusted[2] == closely(0.05));
  CHECK(adjusted[3] == closely(0.12));
  CHECK(adjusted[4] == 1);
}

TEST_CASE("the rank-sum test depends only on order and not on which sample is first") {
  check_property([](const std::vector<std::int8_t>& a, const std::vector<std::int8_t>& b) {
    RC_PRE(!a.empty() && !b.empty());
    Sample first(a.begin(), a.end());
    Sample second(b.begin(), b.end());
    const RankSum test = rank_sum_test(first, second);
    RC_ASSERT(test.p > 0 && test.p <= 1);
    for (Sample* sample : {&first, &second}) {
      for (double& value : *sample) value = std::exp(5 * value);
    }
    const RankSum swapped = rank_sum_test(second, first);
    RC_ASSERT(std::abs(swapped.p - test.p) < 1e-12);
    RC_ASSERT(std::abs(swapped.first_lower + test.first_lower - 1) < 1e-12);
  });
}

TEST_CASE("quantiles match NumPy") {
  const Quantiles quantiles({9, 1, NAN, 4, 7, 2});
  CHECK(quantiles.at(0) == 1);
  CHECK(quantiles.at(0.05) == closely(1.2));
  CHECK(quantiles.at(0.6) == closely(5.2));
  CHECK(quantiles.at(1) == 9);
  CHECK(Quantiles({1, 2, HUGE_VAL}).at(0.5) == 2);
  CHECK(std::isinf(Quantiles({1, 2, HUGE_VAL}).at(0.75)));
  CHECK(std::isnan(Quantiles({}).at(0.5)));
  CHECK(lower_quantile({7, 1, NAN, 4, 2}, 0.5) == 2);
  CHECK(higher_median({7, 1, NAN, 4, 2}) == 4);
  CHECK(std::isnan(higher_median({})));
  const std::vector<double> sorted = {1, 2, 4, 7};
  CHECK(median_of_sorted(sorted) == 3);
  CHECK(lower_quantile_of_sorted(sorted, 2, 3) == 4);
}

TEST_CASE("the pairs needed are the fewest with which a test can be significant") {
  const std::size_t tests = GENERATE(1, 2, 3, 4, 11, 50);
  const auto least_p = [&](std::size_t pairs) {
    const double p = signed_rank_test(std::vector(pairs, 0.0), std::vector(pairs, 1.0)).p;
    return holm(std::vector(tests, p))[0];
  };
  CHECK(least_p(pairs_needed(tests)) < kSignificance);
  CHECK(least_p(pairs_needed(tests) - 1) >= kSignificance);
}

TEST_CASE("Welch's test agrees with SciPy's ttest_ind_from_stats") {
  CHECK(welch_test({1.2, 0.5, 30}, {1.5, 0.9, 51}) == Approx(0.05747591031877619).epsilon(1e-10));
  CHECK(welch_test({229.3, 0, 30}, {230, 2, 25}) == Approx(0.09289508894619374).epsilon(1e-10));
  CHECK(welch_test({1e-9, 2e-9, 5}, {4e-8, 1e-8, 3}) ==
        Approx(0.019214846560343144).epsilon(1e-10));
  CHECK(welch_test({3, 0, 30}, {3, 0, 30}) == 1);
  CHECK(welch_test({3, 0, 30}, {4, 0, 30}) == 0);
  CHECK(std::isnan(welch_test({3, NAN, 30}, {4, 1, 30})));
}

}  // namespace
}  // namespace memeplex
