#pragma once

#include "models/regressor.h"

namespace memeplex {

struct OptimizerKind;

// A regressor whose fitted state is a network.
class NetworkRegressor : public Regressor {
 public:
  std::vector<double> predict(const RegressorState& fit, Columns x,
                              std::size_t rows) const override;
  bool can_restore(const RegressorState& fit) const override;
};

RegressorKind bp_kind();
RegressorKind elm_kind();
RegressorKind melm_kind();
// NAME-bp, mlp-NAME and melm-NAME.
std::vector<RegressorKind> networks_trained_by(const OptimizerKind& optimizer);

}  // namespace memeplex
