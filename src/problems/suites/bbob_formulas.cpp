#include "problems/suites/bbob_instance.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "problems/suites/bbob_formulas.cpp"
#include <hwy/foreach_target.h>

#include "problems/suites/suite_formulas-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The logarithm of the factor by which T_osz multiplies x.
HWY_INLINE Pack oscillation(const Pack& x, const Pack& log_x) {
  const Mask positive = 0.0 < x;
  const Pack turns = log_x * (0.5 * std::numbers::inv_pi);
  const auto sine = [&](double if_positive, double otherwise) HWY_ATTR {
    // Folded into the quarter turns either side of 0.
    const Pack angle = select(positive, if_positive, otherwise) * turns;
    const Pack half_turns = 2.0 * (angle - round(angle));
    return sin_pi_near_zero(fma(2.0, clamp(half_turns, -0.5, 0.5), -half_turns));
  };
  return 0.049 * (sine(10, 5.5) + sine(7.9, 3.1));
}

// exp(x) for |x| <= 0.098, where the series needs no reduction.
HWY_INLINE Pack exp_near_zero(const Pack& x) {
  return polynomial(x, 1.0, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040,
                    1.0 / 40320, 1.0 / 362880);
}

HWY_INLINE Pack t_osz(const Pack& x) { return x * exp_near_zero(oscillation(x, log_magnitude(x))); }

// The functions as COCO computes them, under the names of their definitions. Each step takes
// coordinates and gives them back, changed in place or in the other half of the scratch.
class BbobObjective final : public EightPointObjective {
 public:
  explicit BbobObjective(const BbobInstance& instance)
      : EightPointObjective(most_coordinates(instance)),
        function_(instance.function),
        n_(instance.dimension),
        f_opt_(instance.f_opt()),
        rosenbrock_scale_(instance.rosenbrock_scale()),
        x_opt_(instance.x_opt()),
        ramp_(ramp(n_)),
        tables_(instance.tables()),
        weights_(tables_.weights.data()) {}

 private:
  // Gallagher's functions also hold the squares of the coordinates, and then a number for each
  // peak.
  static std::size_t most_coordinates(const BbobInstance& instance) {
    const bool has_peaks =
        instance.function == Bbob::kGallagher101 || instance.function == Bbob::kGallagher21;
    return has_peaks ? std::max<std::size_t>(2 * instance.dimension, 101) : instance.dimension;
  }

  HWY_FLATTEN void evaluate_eight(Coordinates x, double* values) override {
    (error_at(x) + f_opt_).store(values);
  }

  HWY_INLINE Pack error_at(Coordinates x) {
    const auto n = static_cast<double>(n_);
    switch (function_) {
      case Bbob::kSphere:
        return sum_of_squares(shifted(x));
      case Bbob::kSeparableEllipsoid:
        return ellipsoid(oscillated(shifted(x)), weights_);
      case Bbob::kSeparableRastrigin:
        return rastrigin(weighted(asymmetric(0.2, oscillated(shifted(x)))));
      case Bbob::kBuecheRastrigin:
        return rastrigin(skewed(weighted(oscillated(shifted(x))))) + 100.0 * penalty(x, 5);
      case Bbob::kLinearSlope:
        return linear_slope(x);
      case Bbob::kAttractiveSector:
        return attractive_sector(first(shifted(x)));
      case Bbob::kStepEllipsoid:
        return step_ellipsoid(first(shifted(x))) + penalty(x, 5);
      case Bbob::kRosenbrock:
        return rosenbrock(affine(rosenbrock_scale_, 0, shifted(x)));
      case Bbob::kRotatedRosenbrock:
        return rosenbrock(affine(1, -0.5, first(x)));
      case Bbob::kEllipsoid:
        return ellipsoid(oscillated(first(shifted(x))), weights_);
      case Bbob::kDiscus:
        return discus(oscillated(first(shifted(x))));
      case Bbob::kBentCigar:
        return bent_cigar(first(asymmetric(0.5, first(shifted(x)))));
      case Bbob::kSharpRidge:
        return sharp_ridge(first(shifted(x)));
      case Bbob::kDifferentPowers:
        return different_powers(first(shifted(x)));
      case Bbob::kRastrigin:
        return rastrigin(second(asymmetric(0.2, oscillated(first(shifted(x))))));
      case Bbob::kWeierstrass: {
        const Pack mean = weierstrass<12>(second(oscillated(first(shifted(x))))) / n;
        return 10.0 * mean * square(mean) + 10 / n * penalty(x, 5);
      }
      case Bbob::kSchaffer:
      case Bbob::kIllConditionedSchaffer:
        return schaffer(second(asymmetric(0.5, first(shifted(x))))) + 10.0 * penalty(x, 5);
      case Bbob::kGriewankRosenbrock:
        return griewank_rosenbrock(affine(1, -0.5, first(x)));
      case Bbob::kSchwefel:
        return schwefel(mirrored(shifted(x)));
      case Bbob::kGallagher101:
      case Bbob::kGallagher21:
        return gallagher(first(x)) + penalty(x, 5);
      case Bbob::kKatsuura:
        return katsuura(first(shifted(x))) + penalty(x, 5);
      case Bbob::kLunacek: {
        const Coordinates t = mirrored(shifted(x));
        return lunacek(t, first(t)) + 1e4 * penalty(x, 5);
      }
    }
    return NAN;
  }

  Coordinates beside(Coordinates z) { return scratch(z.data == scratch(0, n_).data ? 1 : 0, n_); }
  Coordinates first(Coordinates z) { return beside(z).product(tables_.first, z); }
  Coordinates second(Coordinates z) { return beside(z).product(tables_.second, z); }

  Coordinates shifted(Coordinates x) {
    return beside(x).fill([x, x_opt = x_opt_.data()](std::size_t i)
                              HWY_ATTR { return x[i] - x_opt[i]; });
  }

  // Doubled, and turned round where x_opt is negative.
  Coordinates mirrored(Coordinates z) const {
    return z.fill([&](std::size_t i) HWY_ATTR { return std::copysign(2, x_opt_[i]) * z[i]; });
  }

  Coordinates weighted(Coordinates z) const {
    return z.fill([&](std::size_t i) HWY_ATTR { return weights_[i] * z[i]; });
  }

  static Coordinates affine(double scale, double offset, Coordinates z) {
    return z.fill([=](std::size_t i) HWY_ATTR { return fma(scale, z[i], offset); });
  }

  static Coordinates skewed(Coordinates z) {
    for (std::size_t i = 0; i < z.size; i += 2) z.set(i, max(z[i], 10.0 * z[i]));
    return z;
  }

  // Long formulas go in passes, in which the processor can overlap several coordinates.
  Coordinates logarithms(Coordinates z) {
    return beside(z).fill([=](std::size_t i) HWY_ATTR { return log_magnitude(z[i]); });
  }

  // T_osz
  Coordinates oscillated(Coordinates z) {
    const Coordinates logs = logarithms(z);
    logs.fill([=](std::size_t i) HWY_ATTR { return oscillation(z[i], logs[i]); });
    return z.fill([=](std::size_t i) HWY_ATTR { return z[i] * exp_near_zero(logs[i]); });
  }

  // T_asy
  Coordinates asymmetric(double beta, Coordinates z) {
    const Coordinates logs = logarithms(z);
    return z.fill([=, ramp = ramp_.data()](std::size_t i) HWY_ATTR {
      return z[i] * exp(beta * ramp[i] * sqrt(max(z[i], 0.0)) * logs[i]);
    });
  }

  // f_pen
  static HWY_INLINE Pack penalty(Coordinates x, double edge) {
    return sum_over(x.size,
                    [=](std::size_t i) HWY_ATTR { return square(max(abs(x[i]) - edge, 0.0)); });
  }

  HWY_INLINE Pack linear_slope(Coordinates x) const {
    return sum_over(n_, [&](std::size_t i) HWY_ATTR {
      return weights_[i] * max(fnma(std::copysign(1, x_opt_[i]), x[i], 5.0), 0.0);
    });
  }

  HWY_INLINE Pack attractive_sector(Coordinates z) const {
    const Pack total = sum_over(n_, [&](std::size_t i) HWY_ATTR {
      return square(select(0.0 < z[i] * x_opt_[i], 100.0 * z[i], z[i]));
    });
    return pow_magnitude(t_osz(total), 0.9);
  }

  HWY_INLINE Pack step_ellipsoid(Coordinates z) {
    const Pack tilt = 1e-4 * abs(z[0]);
    z.fill([=](std::size_t i) HWY_ATTR {
      return select(0.5 < abs(z[i]), floor(z[i] + 0.5), 0.1 * floor(fma(10.0, z[i], 0.5)));
    });
    return 0.1 * max(tilt, ellipsoid(second(z), weights_));
  }

  static HWY_INLINE Pack sharp_ridge(Coordinates z) {
    return fma(100.0, sqrt(squares_after_first(z)), square(z[0]));
  }

  HWY_INLINE Pack different_powers(Coordinates z) {
    const Coordinates logs = logarithms(z);
    return sqrt(
        sum_over(n_, [&](std::size_t i) HWY_ATTR { return exp((2 + 4 * ramp_[i]) * logs[i]); }));
  }

  static HWY_INLINE Pack griewank_rosenbrock(Coordinates z) {
    const Pack total = sum_over(z.size - 1, [=](std::size_t i) HWY_ATTR {
      const Pack s = valley(z[i], z[i + 1]);
      return fma(s, 1.0 / 4000, 1.0 - cosine(s));
    });
    return 10 / (z.dimension() - 1) * total;
  }

  HWY_INLINE Pack schwefel(Coordinates t) {
    const Coordinates z = beside(t).fill([&](std::size_t i) HWY_ATTR {
      return fma(100 * weights_[i], i == 0 ? t[0] : fma(0.25, t[i - 1], t[i]), 420.96874637);
    });
    const Pack waves = sum_over(n_, [=](std::size_t i) HWY_ATTR { return schwefel_wave(z[i]); });
    return 0.01 * (penalty(z, 500) + (418.9828872724339 - waves / z.dimension()));
  }

  HWY_INLINE Pack gallagher(Coordinates t) {
    t.part(n_, n_).fill([=](std::size_t i) HWY_ATTR { return square(t[i]); });
    const Coordinates peaks = second(t.part(0, 2 * n_));
    Pack highest = -DBL_MAX;
    for (std::size_t peak = 0; peak < peaks.size; ++peak)
      highest = max(highest, peaks[peak] + weights_[peak]);
    return square(t_osz(10.0 - exp(highest)));
  }

  Bbob function_;
  std::size_t n_;
  double f_opt_;
  double rosenbrock_scale_;
  std::vector<double> x_opt_, ramp_;
  BbobInstance::Tables tables_;
  const double* weights_;
};

std::unique_ptr<Objective> make_bbob_objective(const BbobInstance& instance) {
  return std::make_unique<BbobObjective>(instance);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_bbob_objective);

std::unique_ptr<Objective> make_bbob(const BbobInstance& instance) {
  return HWY_DYNAMIC_DISPATCH(make_bbob_objective)(instance);
}

}  // namespace memeplex
#endif
