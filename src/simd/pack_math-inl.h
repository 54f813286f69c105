// Elementary functions on packs, each good to a few ulp. They stand in for libm, whose results
// change with the processor. Highway includes this file once per target.

#if defined(MEMEPLEX_CORE_PACK_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_CORE_PACK_MATH_INL_H
#undef MEMEPLEX_CORE_PACK_MATH_INL_H
#else
#define MEMEPLEX_CORE_PACK_MATH_INL_H
#endif

#include <numbers>

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// What std::numbers leaves out of ln 2 and 1 / pi.
constexpr double kLn2Rest = 0x1.abc9e3b39803fp-56;
constexpr double kInvPiRest = -0x1.6b01ec5417056p-56;

// c0 + c1 x + c2 x^2 + ...
template <class Reals, class... Higher>
HWY_INLINE Reals polynomial(const Reals& x, double c0, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return c0;
  } else {
    return fma(polynomial(x, higher...), x, c0);
  }
}

// sin(pi r) for |r| <= 1/2, by a Chebyshev fit.
template <class Reals>
HWY_INLINE Reals sin_pi_near_zero(const Reals& r) {
  return r * polynomial(r * r, std::numbers::pi, -5.167712780049969, 2.5501640398773007,
                        -0.5992645293189447, 0.0821458865731029, -0.007370430505916944,
                        0.0004662998161898394, -2.1903497074626018e-05, 7.697826768224191e-07);
}

HWY_INLINE Pack sin_pi_squared(const Pack& x) { return square(sin_pi_near_zero(x - round(x))); }

// cos(2 pi r) for |r| <= 1/2.
template <class Reals>
HWY_INLINE Reals cos_turns_near_zero(const Reals& r) {
  const Reals s = sin_pi_near_zero(r);
  return fnma(s + s, s, 1.0);
}

// cos(2 pi x).
HWY_INLINE Pack cos_turns(const Pack& x) { return cos_turns_near_zero(x - round(x)); }

// The r near zero for which sin(pi r) is sin(x + rest), where `rest` is what rounding left out of
// x. For |x| < 2^40.
HWY_INLINE Pack reduce_for_sin(const Pack& x, const Pack& rest) {
  const Pack shifted = fma(x, std::numbers::inv_pi, kRounder);
  const Pack r = fma(x, std::numbers::inv_pi, kRounder - shifted) +
                 fma(x, kInvPiRest, rest * std::numbers::inv_pi);
  return from_words(to_words(r) ^ shift_left<63>(to_words(shifted)));
}

HWY_INLINE Pack sin(const Pack& x, const Pack& rest) {
  return sin_pi_near_zero(reduce_for_sin(x, rest));
}

// Arguments beyond +-708 count as +-708.
HWY_INLINE Pack exp(const Pack& argument) {
  const Pack x = clamp(argument, -708.0, 708.0);
  const Pack shifted = fma(x, std::numbers::log2e, kRounder);
  const Pack n = shifted - kRounder;
  const Pack r = fnma(n, kLn2Rest, fnma(n, std::numbers::ln2, x));
  const Pack series = polynomial(r, 1.0, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720,
                                 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800,
                                 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800);
  return from_words(to_words(series) + shift_left<52>(to_words(shifted)));
}

// Within a few times 1e-16 of the true value.
HWY_INLINE Pack tanh(const Pack& x) { return 1.0 - 2.0 / (exp(x + x) + 1.0); }

// Within 2e-6 of the true value, by a minimax ratio of polynomials.
HWY_INLINE FloatPack tanh(const FloatPack& argument) {
  const FloatPack x = min(max(argument, -7.0F), 7.0F);
  const FloatPack u = x * x;
  return x * fma(fma(fma(3.99374455e-06F, u, 0.00229267541F), u, 0.123217059F), u, 1.0F) /
         fma(fma(fma(0.000143936769F, u, 0.0211498826F), u, 0.456543681F), u, 1.0F);
}

// For positive, normal x.
HWY_INLINE Pack log(const Pack& x) {
  // x = m 2^n with m in [sqrt(1/2), sqrt(2)), and log m = 2 atanh((m - 1) / (m + 1)).
  constexpr std::uint64_t kOne = 0x3ff0000000000000;
  constexpr std::uint64_t kRootHalf = 0x3fe6a09e667f3bcd;
  const Words moved = to_words(x) + (kOne - kRootHalf);
  const Pack m = from_words((moved & 0x000fffffffffffff) + kRootHalf);
  const Pack n = from_words(shift_right<52>(moved) | to_words(0x1p52)) - (0x1p52 + 1023);
  const Pack s = (m - 1.0) / (m + 1.0);
  const Pack series = polynomial(s * s, 2.0, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13,
                                 2.0 / 15, 2.0 / 17, 2.0 / 19);
  return fma(n, std::numbers::ln2, fma(s, series, n * kLn2Rest));
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
