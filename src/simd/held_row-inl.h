// Highway includes this file once per target.

#if defined(MEMEPLEX_SIMD_HELD_ROW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_SIMD_HELD_ROW_INL_H
#undef MEMEPLEX_SIMD_HELD_ROW_INL_H
#else
#define MEMEPLEX_SIMD_HELD_ROW_INL_H
#endif

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// A row that a kernel reads for every point. Any store might change it, for all that the compiler
// knows, so a short one is copied to registers where there are enough.
template <class Stride>
class HeldRow {
 public:
  HWY_INLINE explicit HeldRow(const double* row) : row_(row) {
    if constexpr (kHolds) {
      for (std::size_t j = 0; j < Stride(); j += kLanes) packs_[j / kLanes] = load(row + j);
    }
  }

  template <class Reals = Pack>
  HWY_INLINE Reals at(std::size_t j) const {
    if constexpr (kHolds) {
      return packs_[j / kLanes];
    } else {
      return Reals::load(row_ + j);
    }
  }

 private:
  static constexpr bool kHolds = kParts == 1 && !std::is_integral_v<Stride>;

  const double* row_;
  Pack packs_[4];
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
