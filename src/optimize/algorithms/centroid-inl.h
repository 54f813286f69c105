// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_CENTROID_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_CENTROID_INL_H
#undef MEMEPLEX_OPTIMIZERS_CENTROID_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_CENTROID_INL_H
#endif

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// `kPacks` packs of the mean at once, so that their sums do not wait for one another.
template <std::size_t kPacks, class EachRow>
HWY_INLINE void mean_from(std::size_t j, EachRow each_row, std::size_t count, double* mean) {
  Pack sums[kPacks];
  for (Pack& one : sums) one = 0.0;
  each_row([&](const double* x) HWY_ATTR {
    for (std::size_t p = 0; p < kPacks; ++p) sums[p] = sums[p] + load(x + j + p * kLanes);
  });
  const Pack share = 1 / static_cast<double>(count);
  for (std::size_t p = 0; p < kPacks; ++p) (sums[p] * share).store(mean + j + p * kLanes);
}

// The mean of the `count` points on which `each_row(visit)` calls `visit`.
template <class EachRow>
HWY_INLINE void mean_of(EachRow each_row, std::size_t count, std::size_t stride, double* mean) {
  std::size_t j = 0;
  for (; j + 4 * kLanes <= stride; j += 4 * kLanes) mean_from<4>(j, each_row, count, mean);
  for (; j < stride; j += kLanes) mean_from<1>(j, each_row, count, mean);
}

HWY_INLINE void mean_of(const Batch& points, double* mean) {
  const auto each_row = [&](auto visit) HWY_ATTR {
    for (std::size_t i = 0; i < points.count; ++i) visit(points[i]);
  };
  mean_of(each_row, points.count, points.stride(), mean);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
