#include "optimizers/optimizer.h"

namespace memeplex {

OptimizerKind sfla_kind();
OptimizerKind isfla_kind();
OptimizerKind pso_kind();
OptimizerKind gwo_kind();
OptimizerKind lso_kind();
OptimizerKind ga_kind();

const std::vector<OptimizerKind>& optimizer_kinds() {
  static const std::vector<OptimizerKind> kinds = {sfla_kind(), isfla_kind(), pso_kind(),
                                                   gwo_kind(),  lso_kind(),   ga_kind()};
  return kinds;
}

}  // namespace memeplex
