#pragma once

#include <map>

#include "studies/regression/record.h"

namespace memeplex {

// Each fit of `auto` decides for itself whether to give the mean, so the fit on all rows can differ
// in kind from those that were scored. What is delivered and what is scored are matched here.

// A model beats the mean if it has at most this share of its RMSE. A hair ahead is no prediction.
inline constexpr double kMostUsefulShare = 0.98;

struct Delivery {
  std::vector<const Record*> fits;  // whose predictions are averaged; none if unfinished
  bool gives_mean = false;          // for want of anything better
};

// The final fit; or the fits of the blind folds, if they disagree with it on whether the logs
// predict the target.
Delivery delivery_of(const Results& results, const Series& final);

// A model that is delivered as the mean is scored as the mean.
class ScoredFits {
 public:
  explicit ScoredFits(const Results& results);

  const Record& operator()(const Record& fit) const {
    const auto found = replaced_.find(&fit);
    return found == replaced_.end() ? fit : *found->second;
  }

  Range possible;  // of the target

 private:
  std::map<const Record*, const Record*> replaced_;
};

}  // namespace memeplex
