#include "problems/problem.h"

namespace memeplex {

std::vector<ProblemKind> classic_kinds();
std::vector<ProblemKind> design_kinds();
std::vector<ProblemKind> zdt_and_dtlz_kinds();
ProblemKind bbob_kind();
ProblemKind cec2006_kind();
ProblemKind cec2017_kind();
ProblemKind cec2022_kind();
ProblemKind expression_kind();
ProblemKind plugin_kind();
ProblemKind command_kind();
ProblemKind python_kind();

Registry<ProblemKind>& problem_kinds() {
  static Registry<ProblemKind> kinds([] {
    std::vector<ProblemKind> all = classic_kinds();
    std::ranges::move(design_kinds(), std::back_inserter(all));
    std::ranges::move(zdt_and_dtlz_kinds(), std::back_inserter(all));
    all.insert(all.end(), {bbob_kind(), cec2006_kind(), cec2017_kind(), cec2022_kind(),
                           expression_kind(), plugin_kind(), command_kind(), python_kind()});
    return all;
  }());
  return kinds;
}

}  // namespace memeplex
