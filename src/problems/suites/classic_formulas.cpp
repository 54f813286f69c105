#include "problems/suites/classic_formulas.h"

#include <algorithm>
#include <bit>
#include <cfloat>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "problems/suites/classic_formulas.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Of an angle between -1/2 and 1/2.
enum Wave { kCosTurns, kSinPi };

// One point as a formula sees it.
struct ShiftedPoint {
  // Calls `visit(j, z, keep)` on each pack. `keep(term, idle)` gives `term` in the lanes of the
  // first `count` coordinates, which are all or all but one, and `idle` in the others.
  template <class Visit>
  HWY_INLINE void each_pack(std::size_t count, Visit visit) const {
    const std::size_t j = stride - kLanes;
    for (std::size_t whole = 0; whole < j; whole += kLanes)
      visit(whole, at(whole), [](const Pack& term, double /*idle*/) HWY_ATTR { return term; });
    const Mask live = first_lanes(count - j);
    visit(j, at(j),
          [&](const Pack& term, double idle) HWY_ATTR { return select(live, term, idle); });
  }

  // Likewise `visit(j, z, wave, keep)`, with the sine or cosine of `angle(j, z)`. Each step of such
  // a wave waits for the one before, so four native vectors take turns.
  template <Wave kWave, class Angle, class Visit>
  HWY_INLINE void each_wave(std::size_t count, Angle angle, Visit visit) const {
    constexpr std::size_t kPacks = std::max<std::size_t>(1, 4 / kParts);
    const Mask live = first_lanes(count + kLanes - stride);
    const auto group = [&]<std::size_t kCount>(std::size_t first) MEMEPLEX_INLINED {
      RealLanes<kCount * kParts> angles;
      for (std::size_t k = 0; k < kCount; ++k) {
        const Pack one = angle(first + k * kLanes, at(first + k * kLanes));
        for (std::size_t p = 0; p < kParts; ++p) angles.part[k * kParts + p] = one.part[p];
      }
      const auto waves =
          kWave == kCosTurns ? cos_turns_near_zero(angles) : sin_pi_near_zero(angles);
      for (std::size_t k = 0; k < kCount; ++k) {
        Pack wave;
        for (std::size_t p = 0; p < kParts; ++p) wave.part[p] = waves.part[k * kParts + p];
        const std::size_t j = first + k * kLanes;
        visit(j, at(j), wave, [&](const Pack& term) MEMEPLEX_INLINED {
          return k + 1 == kCount && j + kLanes == stride ? select(live, term, 0.0) : term;
        });
      }
    };
    std::size_t j = 0;
    for (; j + kPacks * kLanes <= stride; j += kPacks * kLanes)
      group.template operator()<kPacks>(j);
    for (; j < stride; j += kLanes) group.template operator()<1>(j);
  }

  template <class Angle, class Visit>
  HWY_INLINE void each_cosine(Angle angle, Visit visit) const {
    each_wave<kCosTurns>(dimension, angle,
                         [&](std::size_t, const Pack& z, const Pack& cosine, auto keep)
                             MEMEPLEX_INLINED { visit(z, cosine, keep); });
  }

  // The sum of `term(j, z, sin(pi angle(j, z)))` over the first `count` coordinates.
  template <class Angle, class Term>
  HWY_INLINE double sum_with_sines(std::size_t count, Angle angle, Term term) const {
    Pack total = 0.0;
    each_wave<kSinPi>(count, angle,
                      [&](std::size_t j, const Pack& z, const Pack& sine, auto keep)
                          MEMEPLEX_INLINED { total = total + keep(term(j, z, sine)); });
    return sum(total);
  }

  // The sum of `term(j, z)` over the first `count` coordinates.
  template <class Term>
  HWY_INLINE double sum_of(std::size_t count, Term term) const {
    Pack total = 0.0;
    each_pack(count, [&](std::size_t j, const Pack& z, auto keep)
                         MEMEPLEX_INLINED { total = total + keep(term(j, z), 0); });
    return sum(total);
  }

  template <class Term>
  HWY_INLINE double sum_of(Term term) const {
    return sum_of(dimension, term);
  }

  HWY_INLINE Pack at(std::size_t j) const { return load(x + j) - load(offset + j); }

  const double* x;
  const double* offset;
  std::size_t dimension;
  std::size_t stride;
};

// The suites have formulas of the same names.
namespace classic {

HWY_INLINE double sphere(const ShiftedPoint& p) {
  return p.sum_of([](std::size_t, const Pack& z) HWY_ATTR { return z * z; });
}

// From about 540 dimensions the product overflows; it then stays at the largest double.
HWY_INLINE double schwefel222(const ShiftedPoint& p) {
  const auto times = [](const Pack& a, const Pack& b) HWY_ATTR { return min(a * b, DBL_MAX); };
  Pack total = 0.0;
  Pack product = 1.0;
  p.each_pack(p.dimension, [&](std::size_t, const Pack& z, auto keep) HWY_ATTR {
    total = total + abs(z);
    product = times(product, keep(abs(z), 1));
  });
  return sum(total) + reduce(product, times);
}

HWY_INLINE double schwefel12(const ShiftedPoint& p) {
  Pack total = 0.0;
  Pack carry = 0.0;
  p.each_pack(p.dimension, [&](std::size_t, const Pack& z, auto keep) HWY_ATTR {
    const auto [running, whole] = running_sums(z);
    total = total + keep(square(carry + running), 0);
    carry = carry + whole;
  });
  return sum(total);
}

HWY_INLINE double schwefel221(const ShiftedPoint& p) {
  Pack greatest = 0.0;
  p.each_pack(p.dimension,
              [&](std::size_t, const Pack& z, auto) HWY_ATTR { greatest = max(greatest, abs(z)); });
  return reduce(greatest, [](const Pack& a, const Pack& b) HWY_ATTR { return max(a, b); });
}

HWY_INLINE double rosenbrock(const ShiftedPoint& p) {
  return p.sum_of(p.dimension - 1, [&](std::size_t j, const Pack& z) HWY_ATTR {
    return fma(100.0, square(fnma(z, z, p.at(j + 1))), square(z - 1.0));
  });
}

HWY_INLINE double step(const ShiftedPoint& p) {
  return p.sum_of([](std::size_t, const Pack& z) HWY_ATTR { return square(floor(z + 0.5)); });
}

// The noise is a hash of the noiseless value, so a point has one value on any rank.
HWY_INLINE double quartic(const ShiftedPoint& p, const double* index, Key noise) {
  const double value = p.sum_of([&](std::size_t j, const Pack& z)
                                    HWY_ATTR { return load(index + j) * square(z * z); });
  const std::uint64_t bits = noise.with(std::bit_cast<std::uint64_t>(value)).value();
  return value + static_cast<double>(static_cast<std::int64_t>(bits >> 11)) * 0x1p-53;
}

HWY_INLINE double schwefel226(const ShiftedPoint& p, const double* mirror) {
  const auto angle = [](std::size_t, const Pack& x) MEMEPLEX_INLINED {
    const Pack root = sqrt(abs(x));
    return reduce_for_sin(root, fnma(root, root, abs(x)) / fma(root, 2.0, DBL_MIN));
  };
  return p.sum_with_sines(p.dimension, angle,
                          [&](std::size_t j, const Pack& x, const Pack& sine)
                              MEMEPLEX_INLINED { return -(load(mirror + j) * x) * sine; });
}

HWY_INLINE Pack within_a_turn(std::size_t /*j*/, const Pack& z) { return z - round(z); }

HWY_INLINE double rastrigin(const ShiftedPoint& p) {
  Pack total = 0.0;
  p.each_cosine(within_a_turn, [&](const Pack& z, const Pack& cosine, auto keep) MEMEPLEX_INLINED {
    total = total + keep(fnma(10.0, cosine, z * z) + 10.0);
  });
  return sum(total);
}

// `turns` holds 1 / (2 pi sqrt(i)) and `turns_rest` what its rounding left out.
HWY_INLINE double griewank(const ShiftedPoint& p, const double* turns, const double* turns_rest) {
  Pack total = 0.0;
  Pack product = 1.0;
  const auto angle = [&](std::size_t j, const Pack& z) MEMEPLEX_INLINED {
    const Pack whole_turns = round(z * load(turns + j));
    return fma(z, load(turns_rest + j), fma(z, load(turns + j), -whole_turns));
  };
  p.each_cosine(angle, [&](const Pack& z, const Pack& cosine, auto) MEMEPLEX_INLINED {
    total = fma(z, z, total);
    product = product * cosine;
  });
  return sum(total) * (1.0 / 4000) -
         reduce(product, [](const Pack& a, const Pack& b) HWY_ATTR { return a * b; }) + 1;
}

// u(z, edge, 100, 4)
HWY_INLINE Pack penalty(const Pack& z, double edge) {
  return 100.0 * square(square(max(abs(z) - edge, 0.0)));
}

// Both penalized functions are a chain of terms that tie each coordinate to the next, and two ends.
HWY_INLINE double penalized1(const ShiftedPoint& p) {
  const auto y_less_1 = [](const Pack& z) HWY_ATTR { return 0.25 * (z + 1.0); };
  const double scale = std::numbers::pi / static_cast<double>(p.dimension);
  const auto angle = [&](std::size_t j, const Pack&)
                         MEMEPLEX_INLINED { return within_a_turn(j, y_less_1(p.at(j + 1))); };
  const double chain = p.sum_with_sines(
      p.dimension - 1, angle, [&](std::size_t, const Pack& z, const Pack& sine) MEMEPLEX_INLINED {
        return fma(scale * square(y_less_1(z)), fma(10.0, square(sine), 1.0), penalty(z, 10));
      });
  const Pack last = p.at(p.dimension - 1);
  const Pack ends = fma(10.0, sin_pi_squared(y_less_1(p.at(0))), square(y_less_1(last)));
  return chain + fma(scale, ends, penalty(last, 10)).first();
}

HWY_INLINE double penalized2(const ShiftedPoint& p) {
  // Whole turns are dropped before scaling, which keeps the argument exact.
  const auto angle = [&](std::size_t j, const Pack&) MEMEPLEX_INLINED {
    return within_a_turn(j, 3.0 * within_a_turn(j, p.at(j + 1)));
  };
  const double chain = p.sum_with_sines(
      p.dimension - 1, angle, [](std::size_t, const Pack& z, const Pack& sine) MEMEPLEX_INLINED {
        return fma(0.1 * square(z - 1.0), 1.0 + square(sine), penalty(z, 5));
      });
  const Pack last = p.at(p.dimension - 1);
  // The waves of the two ends share a pack.
  const Pack waves = sin_pi_squared(select(
      lanes_with(1), 3.0 * within_a_turn(0, swap_lanes<1>(p.at(0))), 2.0 * within_a_turn(0, last)));
  const Pack ends = fma(square(last - 1.0), 1.0 + waves, swap_lanes<1>(waves));
  return chain + fma(0.1, ends, penalty(last, 5)).first();
}

}  // namespace classic

class ClassicObjective final : public Objective {
 public:
  ClassicObjective(Classic function, const Placement& placement)
      : function_(function), placement_(placement) {
    const std::size_t stride = padded(placement.dimension);
    placement_.offset.resize(stride + kLanes);
    index_.resize(stride);
    turns_.resize(stride);
    turns_rest_.resize(stride);
    for (std::size_t j = 0; j < stride; j += kLanes) {
      const Pack i = lane_numbers() + static_cast<double>(j + 1);
      const Pack root = sqrt(i);
      const Pack turns = 0.5 * std::numbers::inv_pi / root;
      const Pack root_rest = fnma(root, root, i) / (root + root);
      const Pack missed = fnma(turns, root, 0.5 * std::numbers::inv_pi) + 0.5 * kInvPiRest;
      i.store(&index_[j]);
      turns.store(&turns_[j]);
      (fnma(turns, root_rest, missed) / root).store(&turns_rest_[j]);
    }
  }

  void evaluate(const Batch& points, Evaluations evaluations) override {
    double* values = evaluations.data();
    switch (function_) {
      case Classic::kSphere:
        return each_point<classic::sphere>(points, values);
      case Classic::kSchwefel222:
        return each_point<classic::schwefel222>(points, values);
      case Classic::kSchwefel12:
        return each_point<classic::schwefel12>(points, values);
      case Classic::kSchwefel221:
        return each_point<classic::schwefel221>(points, values);
      case Classic::kRosenbrock:
        return each_point<classic::rosenbrock>(points, values);
      case Classic::kStep:
        return each_point<classic::step>(points, values);
      case Classic::kQuartic:
        return each_point<classic::quartic>(points, values, index_.data(), placement_.noise);
      case Classic::kSchwefel226:
        return each_point<classic::schwefel226>(points, values, placement_.mirror.data());
      case Classic::kRastrigin:
        return each_point<classic::rastrigin>(points, values);
      case Classic::kAckley:
        return ackley(points, values);
      case Classic::kGriewank:
        return each_point<classic::griewank>(points, values, turns_.data(), turns_rest_.data());
      case Classic::kPenalized1:
        return each_point<classic::penalized1>(points, values);
      case Classic::kPenalized2:
        return each_point<classic::penalized2>(points, values);
    }
  }

 private:
  template <auto kFormula, class... Tables>
  HWY_NOINLINE HWY_FLATTEN void each_point(const Batch& points, double* values,
                                           Tables... tables) const {
    const double* offset = placement_.offset.data();
    const std::size_t count = points.count;
    const std::size_t dimension = points.dimension;
    const double* x = points.data;
    with_stride(points.stride(), [&](auto stride) MEMEPLEX_INLINED {
      for (std::size_t i = 0; i < count; ++i, x += stride)
        values[i] = kFormula({x, offset, dimension, stride}, tables...);
    });
  }

  HWY_NOINLINE HWY_FLATTEN void ackley(const Batch& points, double* values) {
    const double* offset = placement_.offset.data();
    const std::size_t dimension = points.dimension;
    const std::size_t count = points.count;
    if (terms_.size() < (count + kLanes) * 2 * kLanes) terms_.resize((count + kLanes) * 2 * kLanes);
    double* terms = terms_.data();
    const double* x = points.data;
    with_stride(points.stride(), [&](auto stride) MEMEPLEX_INLINED {
      for (std::size_t i = 0; i < count; ++i, x += stride) {
        Pack squares = 0.0;
        Pack cosines = 0.0;
        ShiftedPoint{x, offset, dimension, stride}.each_cosine(
            classic::within_a_turn,
            [&](const Pack& z, const Pack& cosine, auto keep) MEMEPLEX_INLINED {
              squares = fma(z, z, squares);
              cosines = cosines + keep(cosine);
            });
        squares.store(terms + (i + i / kHalf * kHalf) * kLanes);
        cosines.store(terms + (i + i / kHalf * kHalf + kHalf) * kLanes);
      }
    });
    for (std::size_t i = 0; i < count; i += kHalf)
      finish_ackley(terms + 2 * i * kLanes, dimension, {values + i, std::min(kHalf, count - i)});
  }

  // The two exponentials of up to four points share a pack.
  static HWY_NOINLINE void finish_ackley(const double* terms, std::size_t dimension,
                                         std::span<double> values) {
    const Pack means = sums(terms) / static_cast<double>(static_cast<std::int64_t>(dimension));
    const Pack powers = exp(select(lanes_with(kHalf), means - 1.0, -0.2 * sqrt(abs(means))));
    const Pack funnel = fnma(20.0, powers, 20.0);
    const Pack ripple = 1.0 - swap_lanes<kHalf>(powers);
    double results[kLanes];
    fma(std::numbers::e, ripple, funnel).store(results);
    copy_few<kLanes>(results, values);
  }

  static constexpr std::size_t kHalf = kLanes / 2;

  Classic function_;
  Placement placement_;
  Aligned<double> index_, turns_, turns_rest_;
  Aligned<double> terms_;  // of Ackley's sums: four packs of squares, then four of cosines
};

std::unique_ptr<Objective> make_classic_objective(Classic function, const Placement& placement) {
  return std::make_unique<ClassicObjective>(function, placement);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_classic_objective);

std::unique_ptr<Objective> make_classic(Classic function, const Placement& placement) {
  return HWY_DYNAMIC_DISPATCH(make_classic_objective)(function, placement);
}

}  // namespace memeplex
#endif
