#include "optimize/fronts/distances.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/fronts/distances.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

void sum_squared_gaps(std::span<const double> from, std::span<const double> columns, double floor,
                      std::span<double> squares) {
  for (std::size_t i = 0; i < squares.size(); i += kLanes) {
    Pack sum = 0.0;
    for (std::size_t k = 0; k < from.size(); ++k)
      sum = sum + square(max(load(&columns[k * squares.size() + i]) - from[k], floor));
    sum.store(&squares[i]);
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(sum_squared_gaps);

void squared_distances_from(std::span<const double> from, std::span<const double> columns,
                            double floor, std::span<double> squares) {
  HWY_DYNAMIC_DISPATCH(sum_squared_gaps)(from, columns, floor, squares);
}

}  // namespace memeplex
#endif
