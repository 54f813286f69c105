#pragma once

#include <map>

#include "studies/fits/model_entry.h"
#include "studies/regression/limits.h"

namespace memeplex {

// Each fit of `auto` decides for itself whether to give the mean, so the fit on all rows can differ
// in kind from those that were scored. What `predict` applies and what is scored are matched here.

// A model beats the mean if it has at most this share of its RMSE. A hair ahead is no prediction.
inline constexpr double kMostUsefulShare = 0.98;

struct FinalFits {
  std::vector<const Record*> fits;  // whose predictions are averaged; none if unfinished
  bool gives_mean = false;          // for want of anything better
};

// The final fit; or the fits of the blind folds, if they disagree with it on whether the logs
// predict the target.
FinalFits final_fits_of(const Results& results, const Series& final);

// A model that gives the mean in `predict` is scored as the mean.
class ScoredFits {
 public:
  explicit ScoredFits(const Results& results);

  const Record& operator()(const Record& fit) const {
    const auto found = replaced_.find(&fit);
    return found == replaced_.end() ? fit : *found->second;
  }

  PossibleValues possible;  // of the target
  StoredKinds<Regressor> kinds;

 private:
  std::map<const Record*, const Record*> replaced_;
};

}  // namespace memeplex
