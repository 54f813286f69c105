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

HWY_INLINE Pack exponential(Draws& draws) { return 0.0 - log(1.0 - draws.uniform()); }

HWY_INLINE void draw_exponentials(Draws& draws, double* to, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) exponential(draws).store(to + i);
}

// Calls `use(i, normals)` for each pack.
template <class Use>
HWY_INLINE void each_normal(Draws& draws, std::size_t count, Use use) {
  for (std::size_t i = 0; i < count; i += 2 * kLanes) {
    const Pack radius = sqrt(-2.0 * log(1.0 - draws.uniform()));
    const Pack turns = draws.uniform();
    use(i, radius * cos_turns(turns));
    if (i + kLanes < count) use(i + kLanes, radius * cos_turns(turns - 0.25));
  }
}

HWY_INLINE void draw_normals(Draws& draws, double* to, std::size_t count) {
  each_normal(draws, count,
              [&](std::size_t i, const Pack& normals) MEMEPLEX_INLINED { normals.store(to + i); });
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
    const Words bits = draws.step();
    store_low_halves(shift_right<32>(times_halves(shift_right<32>(bits), bound)), to + i);
    store_low_halves(shift_right<32>(times_halves(bits, bound)), to + i + kLanes);
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
