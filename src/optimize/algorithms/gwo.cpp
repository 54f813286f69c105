#include <algorithm>

#include "optimize/optimizer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/gwo.cpp"
#include <hwy/foreach_target.h>

#include "simd/lane_lists-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The grey wolf optimiser (Mirjalili, Mirjalili and Lewis 2014). As in its authors' program, a new
// leader overwrites the old one, which moves down a place only on request. A place that no wolf has
// yet earned is held at one of the first wolves, where that program has the origin.
class Gwo final : public Optimizer {
 public:
  Gwo(const Options& options, const Box& box, Key key)
      : Optimizer(options.whole("population"), box, key),
        demotes_(options.text("leaders") == "best"),
        leaders_(kLeaders, box.dimension) {
    clamps_ = true;
  }

 private:
  enum Leader { kAlpha, kBeta, kDelta, kLeaders };

  void start() override {
    for (std::size_t place = 0; place < kLeaders; ++place) {
      leaders_.set(place, members_.x.point(place), kWorst);
    }
    for (std::size_t i = 0; i < members_.size(); ++i) challenge_leaders(i);
  }

  Batch propose(double progress) override {
    const Pack a = 2 - 2 * progress;
    const Pack twice_a = a + a;
    const Pack minus_a = -a;
    const double* alpha = leaders_.x[kAlpha];
    const double* beta = leaders_.x[kBeta];
    const double* delta = leaders_.x[kDelta];
    const double* low = box_.low.data();
    const double* high = box_.high.data();
    const std::size_t stride = members_.x.stride();
    Draws draws(random_);
    // X_L - A |C X_L - X|, with A = 2 a r1 - a and C = 2 r2.
    const auto encircle =
        [&](const Pack& leader, const Pack& x, const Pack& r1, const Pack& c)
            HWY_ATTR { return fnma(fma(twice_a, r1, minus_a), abs(fnma(c, leader, x)), leader); };
    const double* end = members_.x[members_.size()];
    for (double* wolf = members_.x[0]; wolf != end; wolf += stride) {
      for (std::size_t j = 0; j < stride; j += kLanes) {
        const Pack x = load(wolf + j);
        const Draws::Triple r1 = draws.uniform_triple();
        const Draws::Triple c = draws.uniform_triple<2>();
        const Pack x1 = encircle(load(alpha + j), x, r1.first, c.first);
        const Pack x2 = encircle(load(beta + j), x, r1.second, c.second);
        const Pack x3 = encircle(load(delta + j), x, r1.third, c.third);
        clamp((x1 + x2 + x3) * (1.0 / 3), load(low + j), load(high + j)).store(wolf + j);
      }
    }
    return members_.x.batch();
  }

  bool accept(std::span<const double> values) override {
    std::ranges::copy(values, members_.f.begin());
    // Few wolves beat delta, so they are looked for by packs.
    std::size_t first = 0;
    for (; first + kLanes <= values.size(); first += kLanes) {
      std::uint32_t challengers[kLanes];
      const std::uint32_t* end =
          list_lanes(load(&values[first]) < leaders_.f[kDelta], first, challengers);
      for (const std::uint32_t* wolf = challengers; wolf != end; ++wolf) challenge_leaders(*wolf);
    }
    for (; first < values.size(); ++first) challenge_leaders(first);
    return true;
  }

  void challenge_leaders(std::size_t wolf) {
    const double value = members_.f[wolf];
    // Alpha, beta and delta only ever improve, so they stay in order.
    if (value >= leaders_.f[kDelta]) return;
    std::size_t place = kAlpha;
    while (value > leaders_.f[place] || (demotes_ && value == leaders_.f[place])) ++place;
    for (std::size_t lower = kDelta; demotes_ && lower > place; --lower)
      leaders_.set(lower, leaders_.x.point(lower - 1), leaders_.f[lower - 1]);
    if (value < leaders_.f[place]) leaders_.set(place, members_.x.point(wolf), value);
  }

  void admitted(std::size_t member) override { challenge_leaders(member); }
  void serialize_more(Archive& archive) override { archive(leaders_); }

  bool demotes_;
  Population leaders_;
};

std::unique_ptr<Optimizer> make_gwo(const Options& options, const Box& box, Key key) {
  return std::make_unique<Gwo>(options, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_gwo);

OptimizerKind gwo_kind() {
  return {"gwo",
          "grey wolf optimiser",
          {population_option(3),
           Option::choice("leaders", {"overwritten", "best"},
                          "as in its authors' program, or the three best points so far")
               .added("overwritten")},
          generational_shape,
          [](const Options& options, const Shape&, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_gwo)(options, box, key);
          }};
}

}  // namespace memeplex
#endif
