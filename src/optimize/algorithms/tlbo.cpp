#include "optimize/algorithms/picks.h"
#include "optimize/optimizer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/tlbo.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/centroid-inl.h"
#include "optimize/algorithms/personal_bests-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Teaching-learning-based optimisation (Rao, Savsani and Vakharia 2011). An iteration has two
// phases, and in each every learner makes one trial, which it keeps if that is better.
class Tlbo final : public PersonalBests {
 public:
  Tlbo(const Shape& shape, const Box& box, Key key)
      : PersonalBests(shape.population, box, key),
        mean_(padded(box.dimension)),
        picks_(shape.population) {}

 private:
  Batch propose(double /*progress*/) override {
    if (teaches_) {
      teach();
    } else {
      learn();
    }
    return x_.batch();
  }

  // x + r (teacher - T mean), with T 1 or 2.
  void teach() {
    mean_of(members_.x.batch(), mean_.data());
    random_.indices(picks_, 2);
    Draws draws(random_);
    for (std::size_t i = 0; i < members_.size(); ++i)
      step(draws, i, members_.x[best_], 1 + picks_[i], mean_.data());
  }

  // x + r (better - worse), of x and another learner.
  void learn() {
    random_.indices(picks_, members_.size() - 1);
    Draws draws(random_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const std::size_t pair[] = {i, skipping(picks_[i], i)};
      const std::size_t better = members_.f[i] < members_.f[pair[1]] ? 0 : 1;
      step(draws, i, members_.x[pair[better]], 1, members_.x[pair[1 - better]]);
    }
  }

  HWY_INLINE void step(Draws& draws, std::size_t i, const double* toward, double factor,
                       const double* away) {
    const double* x = members_.x[i];
    double* trial = x_[i];
    draws.along(x_.stride(), [&](std::size_t j, const Pack& r) HWY_ATTR {
      fma(r, fnma(factor, load(away + j), load(toward + j)), load(x + j)).store(trial + j);
    });
  }

  bool accept(std::span<const double> values) override {
    PersonalBests::accept(values);
    teaches_ = !teaches_;
    return teaches_;
  }

  // Valid within an iteration.
  bool teaches_ = true;
  Aligned<double> mean_;
  std::vector<std::uint32_t> picks_;
};

std::unique_ptr<Optimizer> make_tlbo(const Options& /*options*/, const Shape& shape, const Box& box,
                                     Key key) {
  return std::make_unique<Tlbo>(shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_tlbo);

OptimizerKind tlbo_kind() {
  return {"tlbo",
          "teaching-learning-based optimisation",
          {population_option(2)},
          [](const Options& options, const Extent&) {
            const std::uint64_t learners = options.whole("population");
            return Shape{.population = learners, .most_evaluations = 2 * learners};
          },
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_tlbo)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
