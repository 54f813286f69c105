#include <algorithm>
#include <cmath>

#include "optimize/optimizer.h"
#include "simd/ranking.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/lso.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/personal_bests-inl.h"
#include "simd/pack_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Lion swarm optimisation (Liu, Yang and Zhou 2018). Each lion draws one gamma for all its
// coordinates. Every few iterations the best lion becomes king, the next best the lionesses.
class Lso final : public PersonalBests {
 public:
  Lso(const Options& options, const Box& box, Key key)
      : PersonalBests(options.whole("population"), box, key),
        lionesses_(count_lionesses(options)),
        regroup_(options.whole("regroup")),
        step_(box.widths(options.number("disturbance"))),
        opposite_(step_.size()),
        pride_(members_.size()),
        gamma_(members_.size()),
        choices_(members_.size()) {
    clamps_ = true;
  }

 private:
  static std::size_t count_lionesses(const Options& options) {
    const auto lions = static_cast<double>(options.whole("population"));
    return static_cast<std::size_t>(std::max(2.0, std::round(options.number("adults") * lions))) -
           1;
  }

  Batch propose(double progress) override {
    if (iterations_++ % regroup_ == 0)
      std::ranges::copy(ranking_.order(members_.f), pride_.begin());
    const std::size_t adults = 1 + lionesses_;
    random_.normals(gamma_);
    // A lioness chooses among the others, and a cub among three guides and the lionesses.
    const std::span choices(choices_);
    random_.indices(choices.subspan(1, lionesses_), std::max<std::size_t>(1, lionesses_ - 1));
    random_.indices(choices.subspan(adults), 3 * lionesses_);

    const double* g = members_.x[best_];
    move_king(g);

    const double fifth_power = progress * progress * progress * progress * progress;
    const double lioness_factor = exp(Pack(-30 * fifth_power * fifth_power)).first();
    for (std::size_t place = 1; place < adults; ++place) {
      const std::size_t other = 1 + choices_[place];
      const std::size_t partner = lionesses_ > 1 && other >= place ? other + 1 : other;
      hunt(place, best_place_of(partner), lioness_factor);
    }

    for (std::size_t j = 0; j < box_.dimension; ++j)
      opposite_[j] = box_.low[j] + box_.high[j] - g[j];
    for (std::size_t place = adults; place < pride_.size(); ++place) {
      const double* guides[] = {g, best_place_of(1 + choices_[place] / 3), opposite_.data()};
      hunt(place, guides[choices_[place] % 3], 1 - progress);
    }
    return x_.batch();
  }

  const double* best_place_of(std::size_t place) const { return members_.x[pride_[place]]; }

  // g (1 + gamma |p - g|)
  void move_king(const double* g) {
    const double* p = best_place_of(0);
    for (std::size_t j = 0; j < x_.stride(); j += kLanes) {
      const Pack gap = abs(load(p + j) - load(g + j));
      clamp(load(g + j) * fma(gamma_[0], gap, 1.0), load(&box_.low[j]), load(&box_.high[j]))
          .store(x_[pride_[0]] + j);
    }
  }

  // (p + z) / 2 (1 + a gamma), with a = factor * step.
  HWY_INLINE void hunt(std::size_t place, const double* z, double factor) {
    const double* p = best_place_of(place);
    const double* step = step_.data();
    double* x = x_[pride_[place]];
    const Pack half_gamma = 0.5 * factor * gamma_[place];
    const double* low = box_.low.data();
    const double* high = box_.high.data();
    with_stride(x_.stride(), [&](auto stride) MEMEPLEX_INLINED {
      for (std::size_t j = 0; j < stride; j += kLanes) {
        const Pack moved = (load(p + j) + load(z + j)) * fma(load(step + j), half_gamma, 0.5);
        clamp(moved, load(low + j), load(high + j)).store(x + j);
      }
    });
  }

  void serialize_more(Archive& archive) override {
    PersonalBests::serialize_more(archive);
    archive(iterations_);
    for (std::uint32_t& lion : pride_) archive.within(lion, 0, pride_.size() - 1);
  }

  std::size_t lionesses_;
  std::uint64_t regroup_;
  Aligned<double> step_;
  Aligned<double> opposite_;
  std::uint64_t iterations_ = 0;
  std::vector<std::uint32_t> pride_;  // the king, the lionesses, then the cubs
  std::vector<double> gamma_;
  std::vector<std::uint32_t> choices_;
  Ranking ranking_;
};

std::unique_ptr<Optimizer> make_lso(const Options& options, const Box& box, Key key) {
  return std::make_unique<Lso>(options, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_lso);

OptimizerKind lso_kind() {
  return {"lso",
          "lion swarm optimisation",
          {population_option(2),
           Option::number("adults", "0.2", 0, 1, "share of adults: the king and the lionesses"),
           Option::number("disturbance", "0.1", 0, 10, "the step, as a share of the range"),
           Option::whole("regroup", "10", 1, 1'000'000'000, "iterations between changes of role")},
          generational_shape,
          [](const Options& options, const Shape&, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_lso)(options, box, key);
          }};
}

}  // namespace memeplex
#endif
