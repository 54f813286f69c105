#include "simd/box_moves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/box_moves.cpp"
#include <hwy/foreach_target.h>

#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

void scatter_rows(const Batch& points, const Box& box, Random& random) {
  Draws draws(random);
  for (std::size_t i = 0; i < points.count; ++i) draws.point_in(box, points[i]);
}

void confine_rows(Batch points, const double* low, const double* high) {
  const std::size_t stride = points.stride();
  for (std::size_t i = 0; i < points.count; ++i) {
    double* x = points[i];
    for (std::size_t j = 0; j < stride; j += kLanes) {
      clamp(load(x + j), load(low + j), load(high + j)).store(x + j);
    }
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(scatter_rows);
HWY_EXPORT(confine_rows);

void scatter(const Batch& points, const Box& box, Random& random) {
  HWY_DYNAMIC_DISPATCH(scatter_rows)(points, box, random);
}

void confine(const Batch& points, const Box& box) {
  HWY_DYNAMIC_DISPATCH(confine_rows)(points, box.low.data(), box.high.data());
}

}  // namespace memeplex
#endif
