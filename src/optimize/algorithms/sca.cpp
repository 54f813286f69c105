#include "optimize/algorithms/roaming.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/sca.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack_math-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The sine cosine algorithm (Mirjalili 2016): x += r1 s(r2) |r3 g - x| for each coordinate, s being
// sine or cosine by a coin. With r2 uniform over a turn, either is distributed as the sine over
// half a turn.
class Sca final : public Roaming {
 public:
  Sca(const Shape& shape, const Box& box, Key key) : Roaming(shape.population, box, key) {}

 private:
  Batch propose(double u) override {
    const Pack r1 = 2 - 2 * u;
    const double* best = g();
    const std::size_t stride = members_.x.stride();
    Draws draws(random_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      double* agent = members_.x[i];
      for (std::size_t j = 0; j < stride; j += kLanes) {
        const auto [angle, r] = draws.uniform_pair();
        const Pack x = load(agent + j);
        fma(r1 * sin_pi_near_zero(angle - 0.5), abs(fnma(r + r, load(best + j), x)), x)
            .store(agent + j);
      }
    }
    return members_.x.batch();
  }
};

std::unique_ptr<Optimizer> make_sca(const Options& /*options*/, const Shape& shape, const Box& box,
                                    Key key) {
  return std::make_unique<Sca>(shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_sca);

OptimizerKind sca_kind() {
  return {"sca",
          "sine cosine algorithm",
          {Option::whole("population", "30", 1, kMostIndividuals, "agents on each island")},
          generational_shape,
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_sca)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
