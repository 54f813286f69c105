#include "optimize/optimizer.h"

namespace memeplex {

OptimizerKind sfla_kind();
OptimizerKind isfla_kind();
OptimizerKind pso_kind();
OptimizerKind gwo_kind();
OptimizerKind lso_kind();
OptimizerKind ga_kind();
OptimizerKind jso_kind();
OptimizerKind lsrtde_kind();
OptimizerKind cmaes_kind();
OptimizerKind de_kind();
OptimizerKind lshade_kind();
OptimizerKind rdex_kind();
OptimizerKind woa_kind();
OptimizerKind hho_kind();
OptimizerKind sca_kind();
OptimizerKind abc_kind();
OptimizerKind tlbo_kind();
OptimizerKind clpso_kind();
OptimizerKind sce_kind();
OptimizerKind auto_kind();

Registry<OptimizerKind>& optimizer_kinds() {
  static Registry<OptimizerKind> kinds(
      {sfla_kind(),   isfla_kind(), pso_kind(),  gwo_kind(),    lso_kind(),  ga_kind(),  jso_kind(),
       lsrtde_kind(), cmaes_kind(), de_kind(),   lshade_kind(), rdex_kind(), woa_kind(), hho_kind(),
       sca_kind(),    abc_kind(),   tlbo_kind(), clpso_kind(),  sce_kind(),  auto_kind()});
  return kinds;
}

}  // namespace memeplex
