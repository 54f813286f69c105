#include "optimize/algorithms/differential.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/lsrtde.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/lsrtde-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

std::unique_ptr<Optimizer> make_lsrtde(const Options& options, const Shape& shape, const Box& box,
                                       Key key) {
  return std::make_unique<Lsrtde>(options, shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_lsrtde);

OptimizerKind lsrtde_kind() {
  return {"lsrtde", "L-SRTDE: differential evolution steered by its success rate",
          success_rate_options(),
          [](const Options& options, const Extent& extent) {
            return success_rate_shape(options, extent, 20);
          },
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_lsrtde)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
