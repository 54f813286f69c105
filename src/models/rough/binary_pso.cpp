#include "models/rough/reduct.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/rough/binary_pso.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/personal_bests-inl.h"
#include "simd/pack_math-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The binary swarm of Kennedy and Eberhart 1997, with the constriction of Liu, Feng and Wei 2007.
// Velocities start uniform within their limit.
class BinaryPso final : public PersonalBests {
 public:
  BinaryPso(const Options& options, const Box& box, Key key)
      : PersonalBests(options.whole("population"), box, key),
        chi_(options.number("constriction")),
        c1_(options.number("c1")),
        c2_(options.number("c2")),
        v_max_(options.number("max_speed")),
        v_(members_.size(), box.dimension) {}

 private:
  void start() override {
    PersonalBests::start();
    Draws draws(random_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      for (std::size_t j = 0; j < x_.stride(); j += kLanes) {
        select(load(members_.x[i] + j) < 0.5, 0.0, 1.0).store(members_.x[i] + j);
        fma(draws.uniform(), 2 * v_max_, -v_max_).store(v_[i] + j);
      }
    }
    x_ = members_.x;
  }

  Batch propose(double /*progress*/) override {
    const double* global_best = members_.x[best_];
    Draws draws(random_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      for (std::size_t j = 0; j < x_.stride(); j += kLanes) {
        const auto [r1, r2, r3] = draws.uniform_triple();
        const Pack x = load(x_[i] + j);
        Pack v = fma(c1_ * r1, load(members_.x[i] + j) - x, load(v_[i] + j));  // Eq. 1a
        v = clamp(chi_ * fma(c2_ * r2, load(global_best + j) - x, v), -v_max_, v_max_);
        v.store(v_[i] + j);
        select(r3 < 1.0 / (1.0 + exp(-v)), load(&box_.high[j]), 0.0).store(x_[i] + j);  // Eq. 1b
      }
    }
    return x_.batch();
  }

  void serialize_more(Archive& archive) override {
    PersonalBests::serialize_more(archive);
    archive(x_, v_);
  }

  double chi_, c1_, c2_, v_max_;
  Points v_;
};

std::unique_ptr<Optimizer> make_binary_pso(const Options& options, const Box& box, Key key) {
  return std::make_unique<BinaryPso>(options, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_binary_pso);

OptimizerKind binary_pso_kind() {
  return {
      "bpso",
      "the paper's binary particle swarm",
      {Option::whole("population", "20", 1, kMostIndividuals, "particles"),
       Option::number("constriction", "1", 0, 10, "the paper's chi, which scales each velocity"),
       Option::number("c1", "2", 0, 10, "pull toward a particle's own best"),
       Option::number("c2", "2", 0, 10, "pull toward the swarm's best"),
       Option::number("max_speed", "6", 0, 100,
                      "limit on a velocity, which is the log-odds of a bit")},
      generational_shape,
      [](const Options& options, const Shape&, const Box& box, Key key) {
        return HWY_DYNAMIC_DISPATCH(make_binary_pso)(options, box, key);
      }};
}

}  // namespace memeplex
#endif
