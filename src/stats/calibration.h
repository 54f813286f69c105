#pragma once

#include <array>
#include <cstddef>

namespace memeplex {

// How well a classifier's probabilities match what happened. Scores of no rows are NaN.
struct Calibration {
  static constexpr std::size_t kBins = 10;
  // A smaller probability counts as this in the log loss, which so stays finite.
  static constexpr double kLeastProbability = 1e-4;

  // The rows whose predicted class had a probability within one tenth.
  struct Bin {
    double rows = 0, right = 0, probability_sum = 0;
  };

  // The probabilities that one row gave its measured and its predicted class.
  void add(double of_measured, double of_predicted, bool is_right);
  double rows() const;
  // The mean of -ln(the probability of the measured class).
  double log_loss() const { return loss_sum / rows(); }
  // The expected calibration error of Naeini, Cooper and Hauskrecht 2015: the gap between each
  // bin's accuracy and its mean probability, weighted by its rows.
  double error() const;

  std::array<Bin, kBins> bins{};
  double loss_sum = 0;
};

}  // namespace memeplex
