#include "models/regressor.h"
#include <mutex>
#include "models/networks/network_regressors.h"
#include "optimize/optimizer.h"

namespace memeplex {

RegressorKind auto_regressor_kind();
RegressorKind tree_regressor_kind();
RegressorKind mean_kind();
RegressorKind ridge_kind();
RegressorKind density_kind();

Registry<RegressorKind>& regressor_kinds() {
  static Registry<RegressorKind> kinds({auto_regressor_kind(), tree_regressor_kind(), bp_kind(),
                                        elm_kind(), melm_kind(), mean_kind(), ridge_kind(),
                                        density_kind()});
  static std::mutex turn;
  static std::ptrdiff_t optimizers = 0;
  const std::scoped_lock lock(turn);
  for (; optimizers < std::ssize(optimizer_kinds()); ++optimizers) {
    for (RegressorKind& kind : networks_trained_by(optimizer_kinds().begin()[optimizers])) {
      if (find_named(kinds, kind.name) == nullptr) kinds.add(std::move(kind));
    }
  }
  return kinds;
}

std::pair<double, double> RegressorState::interval_at(double predicted, double width) const {
  if (interval.empty() || std::isnan(predicted)) return {NAN, NAN};
  // Half of any step beyond what was ever measured is uncertain too.
  const double rounding = 1e-6 * (scaling.target.high - scaling.target.low);
  const double margin = rounding + std::abs(predicted - scaling.target.hold(predicted)) / 2;
  return {std::max(interval.p10(predicted, width) - margin, limits.low),
          std::min(interval.p90(predicted, width) + margin, limits.high)};
}

}  // namespace memeplex
