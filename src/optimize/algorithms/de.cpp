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
      : Differential(options, shape.population, box, key),
        weight_(options.number("f")),
        rate_(options.number("cr")) {}

 private:
  Batch propose(double /*progress*/) override {
    const std::size_t size = members_.size();
    choose_parents(size);
    const double* x = members_.x[0];
    const std::uint32_t *a = a_.data(), *b = b_.data(), *c = c_.data();
    return breed<Repair::kMidpoint, false>(
        0, size, [=, f = weight_, cr = rate_](std::size_t i, std::size_t stride) {
          return TrialRecipe{
              x + i * stride, x + a[i] * stride, x + b[i] * stride, x + c[i] * stride, 1, f, cr};
        });
  }

  HWY_INLINE void choose_parents(std::size_t size) {
    Draws draws(random_);
    draw_indices(draws, a_.data(), size, size - 1);
    draw_indices(draws, b_.data(), size, size - 2);
    draw_indices(draws, c_.data(), size, size - 3);
    pick_forced(draws, size);
    for (std::size_t i = 0; i < size; i += Indices::kCount) {
      // Each pick is a place among those that the earlier picks left.
      const Indices own = indices_from(i);
      const Indices a = Indices::load(&a_[i]);
      const Indices b = Indices::load(&b_[i]);
      skipping(a, own).store(&a_[i]);
      skipping(skipping(b, a), own).store(&b_[i]);
      skipping(skipping(skipping(Indices::load(&c_[i]), b), a), own).store(&c_[i]);
    }
  }

  bool accept(std::span<const double> values) override {
    for (const std::size_t i : survivors_of(values)) {
      copy_row(trials_[i], members_.x[i], trials_.stride());
      members_.f[i] = values[i];
    }
    return true;
  }

  double weight_, rate_;
  Picks a_ = picks(), b_ = picks(), c_ = picks();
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
