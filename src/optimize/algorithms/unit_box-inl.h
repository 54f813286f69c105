// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_UNIT_BOX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_UNIT_BOX_INL_H
#undef MEMEPLEX_OPTIMIZERS_UNIT_BOX_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_UNIT_BOX_INL_H
#endif

#include <algorithm>
#include <cmath>

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Maps all of space onto a box. [-1, 1] stands for each range. The map is linear in the middle, and
// levels off in a parabola at each wall, which makes an optimum there a smooth one. A wider
// bend would curve the valleys that lead away from a wall.
class UnitBox {
 public:
  // It overshoots the walls by a hair, so that rounding keeps no point off them.
  explicit UnitBox(const Box& box) : middle_(box.widths(0.5)), half_(box.widths(0.5 + 0x1p-40)) {
    for (std::size_t j = 0; j < box.dimension; ++j) middle_[j] += box.low[j];
  }

  // The pack of coordinates at j.
  HWY_INLINE Pack from_unit(const Pack& unit, std::size_t j) const {
    const Pack within = clamp(unit, -kWall, kWall);
    const Pack bent = within - clamp(within, kBend - 1, 1 - kBend);
    return fma(fnma(bent * (0.25 / kBend), abs(bent), within), load(&half_[j]), load(&middle_[j]));
  }

  // How far beyond a wall, where the map is flat.
  static HWY_INLINE Pack excess(const Pack& unit) { return max(abs(unit) - kWall, 0.0); }

  // Coordinate j of a point. Any number stands for one whose bounds are equal.
  double to_unit(const double* point, std::size_t j, double if_fixed) const {
    if (half_[j] == 0) return if_fixed;
    const double linear = (point[j] - middle_[j]) / half_[j];
    if (std::abs(linear) <= 1 - kBend) return linear;
    return std::copysign(kWall - std::sqrt(4 * kBend * std::max(0.0, 1 - std::abs(linear))),
                         linear);
  }

 private:
  static constexpr double kBend = 0.01;
  static constexpr double kWall = 1 + kBend;

  Aligned<double> middle_, half_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
