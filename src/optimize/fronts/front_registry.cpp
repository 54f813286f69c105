#include "optimize/fronts/front_optimizer.h"

namespace memeplex {

FrontKind auto_front_kind();
FrontKind nsga2_kind();
FrontKind nsga3_kind();
FrontKind moead_kind();

Registry<FrontKind>& front_kinds() {
  static Registry<FrontKind> kinds({auto_front_kind(), nsga2_kind(), nsga3_kind(), moead_kind()});
  return kinds;
}

}  // namespace memeplex
