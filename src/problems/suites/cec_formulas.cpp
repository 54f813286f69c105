#include "problems/suites/cec_formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "problems/suites/cec_formulas.cpp"
#include <hwy/foreach_target.h>

#include "problems/suites/suite_formulas-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

HWY_INLINE Pack zakharov(Coordinates z) {
  const Pack tilt = square(sum_over(
      z.size, [=](std::size_t i) HWY_ATTR { return 0.5 * static_cast<double>(i + 1) * z[i]; }));
  return sum_of_squares(z) + fma(tilt, tilt, tilt);
}

// It is least where each z is `centre`.
HWY_INLINE Pack levy(Coordinates z, double centre) {
  const Coordinates v = z.fill([=](std::size_t i) HWY_ATTR { return 0.25 * (z[i] - centre); });
  const Pack chain = sum_over(v.size - 1, [=](std::size_t i) HWY_ATTR {
    return square(v[i]) * fma(10.0, sin_pi_squared(v[i] + std::numbers::inv_pi), 1.0);
  });
  const Pack last = v[v.size - 1];
  return sin_pi_squared(v[0]) + chain + square(last) * (1.0 + sin_pi_squared(last + last));
}

// Beyond +-500 the wave runs back from the edge, under a penalty.
HWY_INLINE Pack modified_schwefel(Coordinates z) {
  const double steepness = 1e-4 / z.dimension();
  return sum_over(z.size, [=](std::size_t i) HWY_ATTR {
    const Pack x = z[i] + 420.9687462275036;
    const Pack excess = max(abs(x) - 500.0, 0.0);
    const Pack folded = 500.0 - fnma(floor(excess * (1.0 / 500)), 500.0, excess);
    const Pack inside = select(excess == 0.0, x, select(x < 0.0, -folded, folded));
    return fma(steepness, square(excess), 418.9828872724338 - schwefel_wave(inside));
  });
}

HWY_INLINE Pack ackley(Coordinates z) {
  const double per_coordinate = 1 / z.dimension();
  const Pack funnel = 1.0 - exp(-0.2 * sqrt(per_coordinate * sum_of_squares(z)));
  return fma(20.0, funnel, std::numbers::e * (1.0 - exp(-0.1 * per_coordinate * ripples(z))));
}

// `turns` holds 1 / (2 pi sqrt(i)).
HWY_INLINE Pack griewank(Coordinates z, const double* turns) {
  Pack product = 1.0;
  for (std::size_t i = 0; i < z.size; ++i) product = product * cos_turns(turns[i] * z[i]);
  return fma(sum_of_squares(z), 1.0 / 4000, 1.0 - product);
}

// HappyCat and HGBat differ in their `groove(sum of squares, sum)`.
template <class Groove>
HWY_INLINE Pack grooved_bowl(Coordinates z, Groove groove) {
  z.fill([=](std::size_t i) HWY_ATTR { return z[i] - 1.0; });
  const Pack squares = sum_of_squares(z);
  const Pack total = sum_over(z.size, [=](std::size_t i) HWY_ATTR { return z[i]; });
  return groove(squares, total) + (fma(0.5, squares, total) / z.dimension() + 0.5);
}

HWY_INLINE Pack happy_cat(Coordinates z) {
  return grooved_bowl(z, [=](const Pack& squares, const Pack&)
                             HWY_ATTR { return sqrt(sqrt(abs(squares - z.dimension()))); });
}

HWY_INLINE Pack hg_bat(Coordinates z) {
  return grooved_bowl(z, [](const Pack& squares, const Pack& total)
                             HWY_ATTR { return sqrt(abs(square(squares) - square(total))); });
}

// The sum of `term(a, b)` over each coordinate and the next, the last and the first among them.
template <class Term>
HWY_INLINE Pack expanded(Coordinates z, Term term) {
  return sum_over(
      z.size, [=](std::size_t i) HWY_ATTR { return term(z[i], z[i + 1 < z.size ? i + 1 : 0]); });
}

HWY_INLINE Pack expanded_griewank_rosenbrock(Coordinates z) {
  return expanded(z, [](const Pack& a, const Pack& b) HWY_ATTR {
    const Pack s = valley(a, b);
    return fma(square(s), 1.0 / 4000, 1.0 - cosine(s));
  });
}

HWY_INLINE Pack expanded_schaffer_f6(Coordinates z) {
  return expanded(z, [](const Pack& a, const Pack& b) HWY_ATTR {
    const Pack s = fma(a, a, square(b));
    return 0.5 + (sin_squared(sqrt(s)) - 0.5) / square(fma(0.001, s, 1.0));
  });
}

class CecObjective final : public EightPointObjective {
 public:
  explicit CecObjective(std::shared_ptr<const CecFunction> function)
      : EightPointObjective(function->components.front().shift.size()),
        function_(std::move(function)) {}

 private:
  using Component = CecFunction::Component;

  HWY_FLATTEN void evaluate_eight(Coordinates x, double* values) override {
    const std::vector<Component>& all = function_->components;
    const Pack error =
        all.size() == 1 ? value_of(all.front(), shifted(all.front(), x)) : composition(x);
    (error + function_->least).store(values);
  }

  // The mean of the components, weighted by nearness to its shift.
  HWY_INLINE Pack composition(Coordinates x) {
    Pack weighted = 0.0;
    Pack weights = 0.0;
    for (const Component& component : function_->components) {
      const Coordinates y = shifted(component, x);
      const Pack squares = sum_of_squares(y);
      const double decay = -0.5 / (x.dimension() * component.sigma * component.sigma);
      const Pack weight = select(squares == 0.0, 1e99, exp(decay * squares) / sqrt(squares));
      weighted =
          fma(weight, fma(component.lambda, value_of(component, y), component.bias), weighted);
      weights = weights + weight;
    }
    return weighted / weights;
  }

  Coordinates shifted(const Component& component, Coordinates x) {
    return scratch(0, x.size).fill([x, shift = component.shift.data()](std::size_t i)
                                       HWY_ATTR { return x[i] - shift[i]; });
  }

  HWY_INLINE Pack value_of(const Component& component, Coordinates y) {
    const bool stretched = !component.stretch.empty();
    if (stretched) y.fill([&](std::size_t i) HWY_ATTR { return component.stretch[i] * y[i]; });
    const Coordinates z =
        component.matrix.empty() ? y : scratch(1, y.size).product(component.matrix, y);
    Pack total = 0.0;
    for (const CecFunction::Part& part : component.parts) {
      const Coordinates own = z.part(part.first, part.count);
      total = total + basic_value(part, own, stretched ? y : own);
    }
    return total;
  }

  // Lunacek's funnels lie in `unrotated`.
  static HWY_INLINE Pack basic_value(const CecFunction::Part& part, Coordinates z,
                                     Coordinates unrotated) {
    switch (part.basic) {
      case CecBasic::kBentCigar:
        return bent_cigar(z);
      case CecBasic::kZakharov:
        return zakharov(z);
      case CecBasic::kRosenbrock:
        return rosenbrock(z);
      case CecBasic::kRastrigin:
        return rastrigin(z);
      case CecBasic::kSchafferF7:
        return schaffer(z);
      case CecBasic::kLunacek:
        return lunacek(unrotated, z);
      case CecBasic::kLevy:
      case CecBasic::kCentredLevy:
        return levy(z, part.basic == CecBasic::kLevy ? 1 : 0);
      case CecBasic::kSchwefel:
        return modified_schwefel(z);
      case CecBasic::kEllipsoid:
        return ellipsoid(z, part.weights.data());
      case CecBasic::kDiscus:
        return discus(z);
      case CecBasic::kAckley:
        return ackley(z);
      case CecBasic::kWeierstrass:
        return weierstrass<21>(z);
      case CecBasic::kGriewank:
        return griewank(z, part.weights.data());
      case CecBasic::kKatsuura:
        return katsuura(z);
      case CecBasic::kHappyCat:
        return happy_cat(z);
      case CecBasic::kHgBat:
        return hg_bat(z);
      case CecBasic::kGriewankRosenbrock:
        return expanded_griewank_rosenbrock(z);
      case CecBasic::kSchafferF6:
        return expanded_schaffer_f6(z);
    }
    return NAN;
  }

  std::shared_ptr<const CecFunction> function_;
};

std::unique_ptr<Objective> make_cec_objective(std::shared_ptr<const CecFunction> function) {
  return std::make_unique<CecObjective>(std::move(function));
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_cec_objective);

std::unique_ptr<Objective> make_cec(std::shared_ptr<const CecFunction> function) {
  return HWY_DYNAMIC_DISPATCH(make_cec_objective)(std::move(function));
}

}  // namespace memeplex
#endif
