#include <cfloat>
#include <cmath>

#include "optimize/algorithms/roaming.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/hho.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/centroid-inl.h"
#include "simd/pack_math-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Harris hawks optimisation (Heidari and others 2019), as its authors' program has it. The hawks
// move in turn, and are then all evaluated. A dive is evaluated at once, since it changes m, the
// mean that later hawks see. That program neither counts dives nor keeps them in the box.
class Hho final : public Roaming {
 public:
  Hho(const Shape& shape, const Box& box, Key key)
      : Roaming(shape.population, box, key),
        share_of_one_(1 / static_cast<double>(shape.population)),
        lots_(kLots * shape.population),
        mean_(padded(box.dimension)),
        normals_(2 * mean_.size()),
        next_(1, box.dimension) {}

 private:
  enum Lot { kEnergy, kCoin, kR1, kR2, kOther, kLots };
  enum Stage { kBegin, kMove, kDive, kLevyDive, kAll };

  Batch propose(double u) override {
    if (stage_ == kLevyDive) return add_levy_flight();
    if (stage_ == kBegin) begin();
    for (; hawk_ < members_.size(); ++hawk_) {
      if (move_or_dive(u)) {
        stage_ = kDive;
        return next_.batch();
      }
      take_next();
    }
    stage_ = kAll;
    return members_.x.batch();
  }

  void begin() {
    hawk_ = 0;
    random_.uniforms(lots_);
    mean_of(members_.x.batch(), mean_.data());
  }

  // Puts the hawk's next place in `next_`. Returns whether it is a dive, which must beat x.
  bool move_or_dive(double u) {
    const double* lots = &lots_[kLots * hawk_];
    const double e = 2 * (1 - u) * (2 * lots[kEnergy] - 1);
    const bool heads = lots[kCoin] < 0.5;
    const double* x = members_.x[hawk_];
    const double* m = mean_.data();
    const double* rabbit = g();
    if (std::abs(e) >= 1) {
      const Pack r1 = lots[kR1];
      const Pack r2 = lots[kR2];
      const double* z =
          members_.x[static_cast<std::size_t>(lots[kOther] * static_cast<double>(members_.size()))];
      set_next([&](std::size_t j) HWY_ATTR {
        if (heads) return fnma(r1, abs(fnma(r2 + r2, load(x + j), load(z + j))), load(z + j));
        const Pack low = load(&box_.low[j]);
        return fnma(r1, fma(r2, load(&box_.high[j]) - low, low), load(rabbit + j) - load(m + j));
      });
      return false;
    }
    // The four besieges are g - E |J g - y|, less x for the soft one without a dive.
    const bool soft = std::abs(e) >= 0.5;
    const Pack jump = heads && !soft ? 1 : 2 * lots[kR1];
    const Pack less_x = heads && soft ? 1 : 0;
    const double* y = heads || soft ? x : m;
    set_next([&](std::size_t j) HWY_ATTR {
      const Pack best = load(rabbit + j);
      return fnma(e, abs(fnma(jump, best, load(y + j))), fnma(less_x, load(x + j), best));
    });
    return !heads;
  }

  // Z = Y + r L, by Mantegna's method with an index of 1.5.
  Batch add_levy_flight() {
    random_.normals(normals_);
    const double* n1 = normals_.data();
    const double* n2 = n1 + mean_.size();
    Draws draws(random_);
    set_next([&](std::size_t j) HWY_ATTR {
      const Pack levy = 0.6965745 * load(n1 + j) * exp(-2.0 / 3 * log(abs(load(n2 + j)) + DBL_MIN));
      return fma(draws.uniform(), levy, load(next_[0] + j));
    });
    return next_.batch();
  }

  template <class Formula>
  HWY_INLINE void set_next(Formula formula) {
    double* next = next_[0];
    for (std::size_t j = 0, stride = next_.stride(); j < stride; j += kLanes)
      formula(j).store(next + j);
  }

  void take_next() {
    const Pack share = share_of_one_;
    const double* next = next_[0];
    double* x = members_.x[hawk_];
    double* m = mean_.data();
    for (std::size_t j = 0, stride = next_.stride(); j < stride; j += kLanes) {
      fma(share, load(next + j) - load(x + j), load(m + j)).store(m + j);
      load(next + j).store(x + j);
    }
  }

  bool accept(std::span<const double> values) override {
    if (stage_ == kAll) {
      stage_ = kBegin;
      return Roaming::accept(values);
    }
    const bool lands = values[0] < members_.f[hawk_];
    if (lands) take_next();
    stage_ = lands || stage_ == kLevyDive ? kMove : kLevyDive;
    if (stage_ == kMove) ++hawk_;
    return false;
  }

  double share_of_one_;

  // Valid within an iteration.
  Stage stage_ = kBegin;
  std::size_t hawk_ = 0;
  Aligned<double> lots_, mean_, normals_;
  Points next_;
};

std::unique_ptr<Optimizer> make_hho(const Options& /*options*/, const Shape& shape, const Box& box,
                                    Key key) {
  return std::make_unique<Hho>(shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_hho);

OptimizerKind hho_kind() {
  return {"hho",
          "Harris hawks optimisation",
          {Option::whole("population", "30", 1, kMostIndividuals, "hawks on each island")},
          [](const Options& options, const Extent&) {
            const std::uint64_t hawks = options.whole("population");
            return Shape{.population = hawks, .most_evaluations = 3 * hawks, .usual_batch = 2};
          },
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_hho)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
