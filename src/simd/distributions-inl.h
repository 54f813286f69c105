// The distributions of `Random`, for kernels that draw too few at a time to afford a call. Each
// writes `count` numbers and goes on to the end of a block, so it needs `room_for_draws(count)`.
// Highway includes this file once per target.

#if defined(MEMEPLEX_SIMD_DISTRIBUTIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_SIMD_DISTRIBUTIONS_INL_H
#undef MEMEPLEX_SIMD_DISTRIBUTIONS_INL_H
#else
#define MEMEPLEX_SIMD_DISTRIBUTIONS_INL_H
#endif

#include "simd/pack_math-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

constexpr std::size_t kLongestBlock = 2 * kLanes;

constexpr std::size_t room_for_draws(std::size_t count) { return count + kLongestBlock; }

HWY_INLINE void draw_uniforms(Draws& draws, double* to, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) draws.uniform().store(to + i);
}

HWY_INLINE void draw_exponentials(Draws& draws, double* to, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) (0.0 - log(1.0 - draws.uniform())).store(to + i);
}

HWY_INLINE void draw_normals(Draws& draws, double* to, std::size_t count) {
  for (std::size_t i = 0; i < count; i += 2 * kLanes) {
    const Pack radius = sqrt(-2.0 * log(1.0 - draws.uniform()));
    const Pack turns = draws.uniform();
    (radius * cos_turns(turns)).store(to + i);
    (radius * cos_turns(turns - 0.25)).store(to + i + kLanes);
  }
}

HWY_INLINE void draw_cauchys(Draws& draws, double* to, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    // Half a step off the grid of uniforms, so that the tangent is finite.
    const Pack half_turns = draws.uniform() - (0.5 - 0x1p-53);
    (sin_pi_near_zero(half_turns) / sin_pi_near_zero(0.5 - abs(half_turns))).store(to + i);
  }
}

HWY_INLINE void draw_indices(Draws& draws, std::uint32_t* to, std::size_t count,
                             std::uint32_t bound) {
  for (std::size_t i = 0; i < count; i += 2 * kLanes) {
    const auto [first, second] = draws.uniform_pair();
    store_indices(floor(first * static_cast<double>(bound)), to + i);
    store_indices(floor(second * static_cast<double>(bound)), to + i + kLanes);
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
