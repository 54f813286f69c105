#include <algorithm>

#include "optimize/optimizer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/pso.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/personal_bests-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Particle swarm optimisation with an inertia weight and a global best (Shi and Eberhart 1998).
// Particles start at rest, and the global best is updated once an iteration. A particle that hits a
// wall rebounds at half its speed; if it kept pushing, whole swarms would stick there.
class Pso final : public PersonalBests {
 public:
  Pso(const Options& options, const Box& box, Key key)
      : PersonalBests(options.whole("population"), box, key),
        inertia_(options.number("inertia")),
        c1_(options.number("c1")),
        c2_(options.number("c2")),
        max_speed_(box.widths(options.number("max_speed"))),
        v_(members_.size(), box.dimension) {
    clamps_ = true;
  }

 private:
  void start() override {
    PersonalBests::start();
    x_ = members_.x;
  }

  Batch propose(double /*progress*/) override {
    const Pack w = inertia_;
    const Pack c1 = c1_;
    const Pack c2 = c2_;
    const double* global_best = members_.x[best_];
    const double* max_speed = max_speed_.data();
    const double* low = box_.low.data();
    const double* high = box_.high.data();
    const std::size_t stride = x_.stride();
    Draws draws(random_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const double* own_best = members_.x[i];
      double* position = x_[i];
      double* velocity = v_[i];
      for (std::size_t j = 0; j < stride; j += kLanes) {
        const auto [r1, r2] = draws.uniform_pair();
        const Pack x = load(position + j);
        Pack v = w * load(velocity + j);
        v = fma(c1 * r1, load(own_best + j) - x, v);
        v = fma(c2 * r2, load(global_best + j) - x, v);
        v = clamp(v, -load(max_speed + j), load(max_speed + j));
        const Pack moved = x + v;
        const Pack bounded = clamp(moved, load(low + j), load(high + j));
        bounded.store(position + j);
        select(bounded == moved, v, -0.5 * v).store(velocity + j);
      }
    }
    return x_.batch();
  }

  void admitted(std::size_t member) override {
    PersonalBests::admitted(member);
    copy_row(members_.x[member], x_[member], x_.stride());
    std::fill_n(v_[member], v_.stride(), 0.0);
  }

  void serialize_more(Archive& archive) override {
    PersonalBests::serialize_more(archive);
    archive(x_, v_);
  }

  double inertia_, c1_, c2_;
  Aligned<double> max_speed_;
  Points v_;
};

std::unique_ptr<Optimizer> make_pso(const Options& options, const Box& box, Key key) {
  return std::make_unique<Pso>(options, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_pso);

OptimizerKind pso_kind() {
  return {"pso",
          "particle swarm optimisation with a global best",
          {population_option(1),
           Option::number("inertia", "0.7298", -10, 10, "share of its velocity a particle keeps"),
           Option::number("c1", "1.49618", -10, 10, "pull toward a particle's own best"),
           Option::number("c2", "1.49618", -10, 10, "pull toward the swarm's best"),
           Option::number("max_speed", "0.2", 0, 10, "speed limit, as a share of the range")},
          generational_shape,
          [](const Options& options, const Shape&, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_pso)(options, box, key);
          }};
}

}  // namespace memeplex
#endif
