#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "base/archive.h"

namespace memeplex {

// The default population.
std::size_t usual_lambda(std::size_t dimension);
// In deviations, the longest step that sampling might have given (Hansen 2011).
double longest_step(std::size_t dimension);

// The default parameters of Hansen's tutorial (arXiv 1604.00772, table 1), under its names.
struct CmaesParameters {
  // A diagonal has fewer numbers to learn, and learns (n + 2) / 3 times as fast.
  CmaesParameters(std::size_t dimension, std::size_t lambda, bool diagonal);

  std::vector<double> w;  // by rank; the worse half are negative
  double sum_of_w = 0;
  double mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu;
  double expected_norm;  // of N(0, I)
  std::uint64_t generations_per_factoring;
};

// Tells from the values of each generation when a search has stopped gaining. No test depends on
// the objective's scale.
class StallWatch {
 public:
  StallWatch(std::size_t dimension, std::size_t lambda) : lag_(30 * dimension / lambda) {}

  bool stalled(double best, double median);
  void serialize(Archive& archive) {
    archive(level_, level_for_, bests_, medians_, past_best_, past_median_);
    archive.require(bests_.size() == medians_.size());
  }

 private:
  bool is_flat(double best);
  bool stagnates(double best, double median);

  std::size_t lag_;
  double level_ = 0;
  std::uint64_t level_for_ = 0;
  std::vector<double> bests_, medians_;
  double past_best_ = HUGE_VAL;
  double past_median_ = HUGE_VAL;
};

}  // namespace memeplex
