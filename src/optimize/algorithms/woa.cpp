#include "optimize/algorithms/roaming.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/woa.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack_math-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The whale optimisation algorithm (Mirjalili and Lewis 2016), as its authors' program has it: A, C
// and l are drawn once for each whale, and whales move in turn.
//
//   encircling, or searching if |A| >= 1   x = z - A |C z - x|, z being g, or random whales
//   the spiral                             x = g + |g - x| e^l cos(2 pi l)
class Woa final : public Roaming {
 public:
  Woa(const Shape& shape, const Box& box, Key key)
      : Roaming(shape.population, box, key),
        reach_(padded(shape.population)),
        c_(reach_.size()),
        searches_(reach_.size()),
        z_(padded(box.dimension)),
        others_(box.dimension) {}

 private:
  Batch propose(double u) override {
    choose_moves(u);
    const std::size_t stride = members_.x.stride();
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const double* z = searches_[i] != 0 ? random_whales() : g();
      const Pack reach = reach_[i];
      const Pack c = c_[i];
      double* x = members_.x[i];
      for (std::size_t j = 0; j < stride; j += kLanes)
        fma(reach, abs(fnma(c, load(z + j), load(x + j))), load(z + j)).store(x + j);
    }
    return members_.x.batch();
  }

  // Every move is x = z + reach |C z - x|.
  void choose_moves(double u) {
    const double a = 2 - 2 * u;
    Draws draws(random_);
    for (std::size_t i = 0; i < reach_.size(); i += kLanes) {
      const auto [r1, r2] = draws.uniform_pair();
      const auto [r3, coin] = draws.uniform_pair();
      const Mask encircles = coin < 0.5;
      const Pack big_a = fma(2 * a, r1, -a);
      const Pack l = fnma(2 + u, r3, 1.0);
      select(encircles, -big_a, exp(l) * cos_turns(l)).store(&reach_[i]);
      select(encircles, r2 + r2, 1.0).store(&c_[i]);
      store_indices(select(encircles, floor(abs(big_a)), 0.0), &searches_[i]);
    }
  }

  // Each coordinate is that of another random whale.
  const double* random_whales() {
    random_.indices(others_, members_.size());
    for (std::size_t j = 0; j < box_.dimension; ++j) z_[j] = members_.x[others_[j]][j];
    return z_.data();
  }

  Aligned<double> reach_, c_;
  std::vector<std::uint32_t> searches_;
  Aligned<double> z_;
  std::vector<std::uint32_t> others_;
};

std::unique_ptr<Optimizer> make_woa(const Options& /*options*/, const Shape& shape, const Box& box,
                                    Key key) {
  return std::make_unique<Woa>(shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_woa);

OptimizerKind woa_kind() {
  return {"woa",
          "whale optimisation algorithm",
          {Option::whole("population", "30", 1, kMostIndividuals, "whales on each island")},
          generational_shape,
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_woa)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
