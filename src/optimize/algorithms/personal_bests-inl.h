// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_PERSONAL_BESTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_PERSONAL_BESTS_INL_H
#undef MEMEPLEX_OPTIMIZERS_PERSONAL_BESTS_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_PERSONAL_BESTS_INL_H
#endif

#include "optimize/algorithms/picks.h"
#include "optimize/optimizer.h"
#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// A swarm whose individuals roam, and remember their best places. Those places are its members.
class PersonalBests : public Optimizer {
 protected:
  PersonalBests(std::size_t population, const Box& box, Key key)
      : Optimizer(population, box, key), x_(population, box.dimension) {}

  void start() override { best_ = members_.best(); }

  bool accept(std::span<const double> values) override {
    const auto improved = [&](std::size_t i) { return values[i] < members_.f[i]; };
    for (const std::size_t i : improved_.where(0, values.size(), improved)) {
      copy_row(x_[i], members_.x[i], x_.stride());
      members_.f[i] = values[i];
      if (values[i] < members_.f[best_]) best_ = i;
    }
    return true;
  }

  void admitted(std::size_t /*member*/) override { best_ = members_.best(); }
  void serialize_more(Archive& archive) override { archive.within(best_, 0, members_.size() - 1); }

  Points x_;
  std::size_t best_ = 0;

 private:
  Shortlist improved_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
