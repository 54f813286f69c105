#pragma once

#include <span>
#include <vector>

// Two-sided tests on ranks, as Derrac et al. 2011 apply them to optimisers. Where no value differs
// from any other there is no evidence of a difference, and p is 1.

namespace memeplex {

inline constexpr double kSignificance = 0.05;

// 1 for the least; equal values share the mean of their places. No value may be NaN.
std::vector<double> average_ranks(std::span<const double> values);

struct RankSum {
  double p;
  double first_lower;  // the chance that a value of the first sample is lower, ties counting half
};

// Exact if a sample has at most 8 values and there are no ties; else normal, with the tie and
// continuity corrections. NaN if a sample is empty.
RankSum rank_sum_test(std::span<const double> first, std::span<const double> second);

struct SampleMoments {
  double mean, deviation, size;
};

// The p of Welch's t-test, for samples of which only so much is known. NaN without two values in
// each, and their deviations.
double welch_test(SampleMoments first, SampleMoments second);

struct SignedRank {
  double p;
  double first_lower;  // the sum of the ranks of the pairs in which it is
  double first_higher;
};

// Equal pairs are dropped, and gaps that differ by round-off tie. Exact for up to 13 pairs, or up
// to 50 with no ties or equal pairs; else normal, with the tie correction. NaN if there are no
// pairs.
SignedRank signed_rank_test(std::span<const double> first, std::span<const double> second);

// With fewer pairs than this, none of so many such tests can be significant after Holm's
// correction.
std::size_t pairs_needed(std::size_t tests);

struct Friedman {
  // Of the difference between two mean ranks, by the normal approximation.
  double p_between(std::size_t first, std::size_t second) const;

  std::vector<double> mean_ranks;
  double p;  // by chi-squared, with the tie correction
  double standard_error;
};

// Each block holds one value for each treatment. There must be a block.
Friedman friedman_test(const std::vector<std::vector<double>>& blocks);

// Holm's adjusted p-values. A NaN stays, and does not count as a test.
std::vector<double> holm(std::span<const double> p);

}  // namespace memeplex
