#pragma once

#include "models/trees/forest.h"

namespace memeplex {

// How gradient-boosted trees are grown.
struct Boosting {
  bool operator==(const Boosting&) const = default;

  std::size_t rounds = 0;
  std::size_t depth = 0;
  double rate = 0;
  double huber = HUGE_VAL;    // errors beyond this count in proportion, not squared
  double column_share = 0.3;  // that each split may choose from
  double least_weight = 20;   // of a leaf; a row of a regression weighs at most 1
  double penalty = 10;        // on a leaf's squared value
  bool falling = false;       // the output never rises with any column
};

// By XGBoost (Chen and Guestrin 2016), on one thread. With `classes`, each target is one of them,
// and there is an output for each, whose softmax is its probability.
Forest boost_trees(const Boosting& boosting, const Samples& samples,
                   std::span<const double> row_weights, std::size_t classes, Key key);

}  // namespace memeplex
