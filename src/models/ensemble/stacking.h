#pragma once

#include "base/hash.h"
#include "models/networks/network.h"

namespace memeplex {

// Finds the shares in which to mix several models, from their errors on rows that they did not see.
class Stacking {
 public:
  // No model that does worse than the last gets a share. Rows of one group, such as a well, err
  // together. Each row counts by its weight.
  Stacking(const Columns& errors, const std::vector<std::uint32_t>& groups,
           const std::vector<double>& row_weights);

  // Positive, with a sum of 1. They are the mean of the best shares under many random weightings of
  // the groups, so a model that wins by the luck of one group gets little.
  std::vector<double> shares(Key key) const { return shares_without(products_.size(), key); }
  // The share of the last model's squared error that the mix removes, with each group scored by
  // shares that the others chose.
  double skill(Key key) const;

 private:
  std::vector<double> shares_without(std::size_t group, Key key) const;

  std::size_t models_;
  std::vector<std::vector<double>> products_;  // for each group, of each two models' errors
};

// Whether the mix, or the first model alone, has enough less error than the last, which is the
// mean. On few rows the shares are noisy, so the first should be one that needs no choosing.
bool beats_the_mean(const Stacking& stacking, const std::vector<double>& mean_squares, Key key);

}  // namespace memeplex
