#include <algorithm>

#include "optimize/algorithms/differential.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/de.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/differential-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// DE/rand/1/bin (Storn and Price 1997): v = a + F (b - c), from three distinct members other than
// x.
class De final : public Differential {
 public:
  De(const Options& options, const Shape& shape, const Box& box, Key key)
      : Differential(options, shape.population, box, key) {
    std::ranges::fill(recipes_,
                      TrialRecipe{.fw = 1, .f = options.number("f"), .cr = options.number("cr")});
  }

 private:
  Batch propose(double /*progress*/) override {
    const std::size_t size = members_.size();
    pick(a_, size - 1);
    pick(b_, size - 2);
    pick(c_, size - 3);
    for (std::size_t i = 0; i < size; ++i) {
      // Each pick is a place among those that the earlier picks left.
      const std::size_t a = a_[i];
      const std::size_t b = skipping(b_[i], a);
      const std::size_t c = skipping(skipping(c_[i], b_[i]), a);
      TrialRecipe& recipe = recipes_[i];
      recipe.x = members_.x[i];
      recipe.pbest = members_.x[skipping(a, i)];
      recipe.r1 = members_.x[skipping(b, i)];
      recipe.r2 = members_.x[skipping(c, i)];
    }
    pick_forced();
    return breed<Repair::kMidpoint, false>(0, size);
  }

  bool accept(std::span<const double> values) override {
    const auto survives = [&](std::size_t i) { return values[i] <= members_.f[i]; };
    for (const std::size_t i : shortlist_.where(0, values.size(), survives)) {
      copy_row(trials_[i], members_.x[i], trials_.stride());
      members_.f[i] = values[i];
    }
    return true;
  }

  std::vector<std::uint32_t> a_, b_, c_;
};

std::unique_ptr<Optimizer> make_de(const Options& options, const Shape& shape, const Box& box,
                                   Key key) {
  return std::make_unique<De>(options, shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_de);

OptimizerKind de_kind() {
  return {"de",
          "differential evolution, DE/rand/1/bin",
          {population_option(4), Option::number("f", "0.5", 0, 2, "F, the weight of a difference"),
           Option::number("cr", "0.9", 0, 1, "CR, the crossover rate")},
          generational_shape,
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_de)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
