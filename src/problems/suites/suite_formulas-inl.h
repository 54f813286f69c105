// The formulas that both suites use. Highway includes this file once per target.

#if defined(MEMEPLEX_PROBLEMS_SUITE_FORMULAS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_PROBLEMS_SUITE_FORMULAS_INL_H
#undef MEMEPLEX_PROBLEMS_SUITE_FORMULAS_INL_H
#else
#define MEMEPLEX_PROBLEMS_SUITE_FORMULAS_INL_H
#endif

#include <cfloat>
#include <cmath>

#include "problems/suites/eight_points-inl.h"
#include "simd/pack_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// log|x|, where 0 counts as the least normal number.
HWY_INLINE Pack log_magnitude(const Pack& x) { return log(max(abs(x), DBL_MIN)); }
HWY_INLINE Pack pow_magnitude(const Pack& x, const Pack& exponent) {
  return exp(exponent * log_magnitude(x));
}
HWY_INLINE Pack sin_squared(const Pack& x) { return sin_pi_squared(x * std::numbers::inv_pi); }
HWY_INLINE Pack cosine(const Pack& x) { return cos_turns(x * (0.5 * std::numbers::inv_pi)); }
// z sin(sqrt|z|)
HWY_INLINE Pack schwefel_wave(const Pack& z) { return z * sin(sqrt(abs(z)), 0.0); }

HWY_INLINE Pack sum_of_squares(Coordinates z) {
  return sum_over(z.size, [=](std::size_t i) HWY_ATTR { return square(z[i]); });
}

HWY_INLINE Pack ellipsoid(Coordinates z, const double* weights) {
  return sum_over(z.size, [=](std::size_t i) HWY_ATTR { return weights[i] * square(z[i]); });
}

HWY_INLINE Pack squares_after_first(Coordinates z) { return sum_of_squares(z.part(1, z.size - 1)); }
HWY_INLINE Pack discus(Coordinates z) { return fma(1e6, square(z[0]), squares_after_first(z)); }
HWY_INLINE Pack bent_cigar(Coordinates z) { return fma(1e6, squares_after_first(z), square(z[0])); }

// The sum of 10 - 10 cos(2 pi z).
HWY_INLINE Pack ripples(Coordinates z) {
  return 20.0 * sum_over(z.size, [=](std::size_t i) HWY_ATTR { return sin_pi_squared(z[i]); });
}

HWY_INLINE Pack rastrigin(Coordinates z) {
  return sum_over(z.size, [=](std::size_t i)
                              HWY_ATTR { return fma(20.0, sin_pi_squared(z[i]), square(z[i])); });
}

// A term of Rosenbrock's function at a + 1 and b + 1, so that it is least at 0.
HWY_INLINE Pack valley(const Pack& a, const Pack& b) {
  return fma(100.0, square(fma(a, a + 2.0, -b)), square(a));
}

HWY_INLINE Pack rosenbrock(Coordinates z) {
  return sum_over(z.size - 1, [=](std::size_t i) HWY_ATTR { return valley(z[i], z[i + 1]); });
}

// Schaffer's F7. It leaves other numbers in z.
HWY_INLINE Pack schaffer(Coordinates z) {
  const Coordinates root = z.part(0, z.size - 1).fill([=](std::size_t i) HWY_ATTR {
    return log_magnitude(fma(z[i], z[i], square(z[i + 1])));
  });
  // The 20th root of each s gives both s^(1/4) and s^(1/10).
  root.fill([=](std::size_t i) HWY_ATTR { return exp(0.05 * root[i]); });
  const Pack total = sum_over(root.size, [=](std::size_t i) HWY_ATTR {
    const Pack tenth_root = square(root[i]);
    return square(tenth_root) * root[i] * (1.0 + sin_squared(50.0 * tenth_root));
  });
  return square(total / root.dimension());
}

// Lunacek's two funnels, the deeper at t = 0, plus Rastrigin's ripples in z.
HWY_INLINE Pack lunacek(Coordinates t, Coordinates z) {
  constexpr double kMu0 = 2.5;
  const double s = 1 - 1 / (2 * std::sqrt(t.dimension() + 20) - 8.2);
  const double apart = kMu0 + std::sqrt((kMu0 * kMu0 - 1) / s);
  const Pack other = sum_over(t.size, [=](std::size_t i) HWY_ATTR { return square(t[i] + apart); });
  return min(sum_of_squares(t), fma(s, other, t.dimension())) + ripples(z);
}

// The sum, over coordinates and k < kTerms, of 2^-k (cos(2 pi 3^k (z + 1/2)) - cos(pi 3^k)), which
// is 2^(1-k) sin^2(pi 3^k z). Tripling an angle takes two products, but may multiply an error by 9,
// so every seventh sine is taken anew.
template <int kTerms>
HWY_INLINE Pack weierstrass(Coordinates z) {
  constexpr int kStretch = 7;
  Pack total = 0.0;
  double frequency = 1;
  double weight = 2;
  for (int first = 0; first < kTerms; first += kStretch, frequency *= 2187, weight /= 128) {
    const Pack stretch = sum_over(z.size, [=](std::size_t i) HWY_ATTR {
      Pack s = sin_pi_near_zero(fma(frequency, z[i], -round(frequency * z[i])));
      Pack terms = square(s);
      double share = 1;
      for (int k = 1; k < kStretch && first + k < kTerms; ++k) {
        s = s * fnma(4.0, square(s), 3.0);
        terms = fma(share /= 2, square(s), terms);
      }
      return terms;
    });
    total = fma(weight, stretch, total);
  }
  return total;
}

// Katsuura's factors for `kCount` coordinates from `first` on, multiplied. Each holds the sum of
// the distances to the nearest multiple of 1/2, 1/4 ... 2^-32, and each distance follows exactly
// from the one before. That is a long chain, so several coordinates go side by side.
template <std::size_t kCount>
HWY_INLINE Pack katsuura_factors(Coordinates z, std::size_t first, Pack product) {
  Pack distances[kCount];
  Pack totals[kCount];
  for (std::size_t i = 0; i < kCount; ++i) {
    distances[i] = abs(z[first + i] - round(z[first + i]));
    totals[i] = 0.0;
  }
  Pack spacing = 1.0;
  for (int j = 0; j < 32; ++j) {
    spacing = 0.5 * spacing;
    for (std::size_t i = 0; i < kCount; ++i) {
      distances[i] = min(distances[i], spacing - distances[i]);
      totals[i] = fma(1.0, distances[i], totals[i]);  // the adders are busy
    }
  }
  for (std::size_t i = 0; i < kCount; ++i)
    product = product * fma(static_cast<double>(first + i + 1), totals[i], 1.0);
  return product;
}

HWY_INLINE Pack katsuura(Coordinates z) {
  constexpr std::size_t kFactors = 32;  // so many cannot overflow at any dimension
  constexpr std::size_t kTogether = kParts == 1 ? 4 : 2;
  Pack log_product = 0.0;
  for (std::size_t i = 0; i < z.size;) {
    const std::size_t end = std::min(z.size, i + kFactors);
    Pack product = 1.0;
    for (; i + kTogether <= end; i += kTogether)
      product = katsuura_factors<kTogether>(z, i, product);
    for (; i < end; ++i) product = katsuura_factors<1>(z, i, product);
    log_product = log_product + log(product);
  }
  const double n = z.dimension();
  return 10 / (n * n) * (exp(10.0 * pow_magnitude(n, -1.2) * log_product) - 1.0);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
