#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "optimize/algorithms/differential.h"
#include "simd/elementary.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/jso.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/differential-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// jSO (Brest, Maucec and Boskovic 2017): differential evolution that learns F and CR from its
// successes, and keeps an archive of beaten parents. u is the share of the budget spent. Where the
// paper and its authors' program differ, this follows the program, which made their results.
class Jso final : public Differential {
 public:
  Jso(const Options& options, const Shape& shape, const Box& box, Key key)
      : Differential(options, shape.population, box, key),
        first_p_(options.number("pbest")),
        memory_f_(options.whole("memory"), 0.3),
        memory_cr_(memory_f_.size(), 0.8),
        archive_(shape.population, box.dimension) {
    memory_f_.back() = memory_cr_.back() = 0.9;
  }

 private:
  Batch propose(double u) override {
    const std::span<const std::uint32_t> order =
        culling_.keep_best(members_, planned_population(first_size_, last_size_, u));
    archived_ = std::min(archived_, members_.size());
    pick(cells_, memory_f_.size());
    choose_cr(u);
    choose_f(u);
    choose_parents(order, u);
    pick_forced();
    return breed<Repair::kMidpoint, false>(0, members_.size());
  }

  // A cell whose successes all had CR 0 turns negative, and gives CR 0.
  void choose_cr(double u) {
    const double least = u < 0.25 ? 0.7 : u < 0.5 ? 0.6 : 0;
    draw(noise_, &Random::normals);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const double mean = memory_cr_[cells_[i]];
      recipes_[i].cr = mean < 0 ? least : within(mean + 0.1 * noise_[i], least, 1);
    }
  }

  // F is drawn again until it is positive.
  void choose_f(double u) {
    const double most = u < 0.6 ? 0.7 : 1;
    const double weight = u < 0.2 ? 0.7 : u < 0.4 ? 0.8 : 1.2;
    undrawn_.resize(members_.size());
    std::iota(undrawn_.begin(), undrawn_.end(), 0);
    for (std::size_t left = undrawn_.size(); left > 0;) {
      const std::span<double> noise = std::span(noise_).first(std::exchange(left, 0));
      random_.cauchys(noise);
      for (std::size_t k = 0; k < noise.size(); ++k) {
        const std::uint32_t i = undrawn_[k];
        const double f = within(memory_f_[cells_[i]] + 0.1 * noise[k], 0, most);
        recipes_[i].f = f;
        recipes_[i].fw = weight * f;
        undrawn_[left] = i;
        left += f > 0 ? 0 : 1;
      }
    }
  }

  // x, r1 and r2 differ, and r2 may be archived. In the first half of the run pbest is not x.
  void choose_parents(std::span<const std::uint32_t> order, double u) {
    const std::size_t size = members_.size();
    const auto best = static_cast<std::size_t>(
        std::max(2.0, std::round(first_p_ * (1 - u / 2) * static_cast<double>(size))));
    pick(pbest_, best);
    pick(other_pbest_, best - 1);
    pick(r1_, size - 1);
    pick(r2_, size + archived_ - 2);
    for (std::size_t i = 0; i < size; ++i) {
      std::size_t pbest = order[pbest_[i]];
      if (pbest == i && u < 0.5) pbest = order[skipping(other_pbest_[i], pbest_[i])];
      const std::size_t r1 = skipping(r1_[i], i);
      const std::size_t r2 = skipping(skipping(r2_[i], std::min(i, r1)), std::max(i, r1));
      const std::size_t in_archive = r2 < size ? 0 : 1;
      TrialRecipe& recipe = recipes_[i];
      recipe.x = members_.x[i];
      recipe.pbest = members_.x[pbest];
      recipe.r1 = members_.x[r1];
      recipe.r2 = std::array{members_.x[0], archive_[0]}[in_archive] +
                  (r2 - in_archive * size) * archive_.stride();
    }
  }

  // A trial that ties replaces its parent, but is no success.
  bool accept(std::span<const double> values) override {
    const std::size_t stride = trials_.stride();
    const std::span<const std::uint32_t> survivors =
        trials_where(0, values.size(), [&](std::size_t i) { return values[i] <= members_.f[i]; });
    places_.resize(survivors.size());
    random_.indices(places_, members_.size());
    LehmerMean f;
    LehmerMean cr;
    std::size_t successes = 0;
    for (const std::size_t i : survivors) {
      if (values[i] < members_.f[i]) {
        f.add(recipes_[i].f, gain(members_.f[i], values[i]));
        cr.add(recipes_[i].cr, gain(members_.f[i], values[i]));
        const std::size_t place = archived_ < members_.size() ? archived_++ : places_[successes];
        copy_row(members_.x[i], archive_[place], stride);
        ++successes;
      }
      copy_row(trials_[i], members_.x[i], stride);
      members_.f[i] = values[i];
    }
    if (successes > 0) remember(f, cr);
    return true;
  }

  // The cells take turns. The last keeps its 0.9, and loses its turn.
  void remember(const LehmerMean& f, const LehmerMean& cr) {
    if (turn_ + 1 < memory_f_.size()) {
      memory_f_[turn_] = (memory_f_[turn_] + f.value_or(memory_f_[turn_])) / 2;
      memory_cr_[turn_] = (memory_cr_[turn_] + cr.value_or(-1)) / 2;
    }
    turn_ = (turn_ + 1) % memory_f_.size();
  }

  void serialize_more(Archive& archive) override {
    archive.same_length(memory_f_);
    // Else F would be drawn again for ever.
    archive.require(std::ranges::all_of(memory_f_, [](double f) { return f >= 0; }));
    archive.same_length(memory_cr_);
    archive.within(turn_, 0, memory_f_.size() - 1);
    archive.within(archived_, 0, first_size_);
    archive.array(archive_[0], archived_ * archive_.stride());
  }

  double first_p_;
  std::vector<double> memory_f_, memory_cr_;
  std::size_t turn_ = 0;
  Points archive_;
  std::size_t archived_ = 0;

  Culling culling_;
  std::vector<std::uint32_t> cells_, undrawn_, pbest_, other_pbest_, r1_, r2_, places_;
  std::vector<double> noise_;
};

std::unique_ptr<Optimizer> make_jso(const Options& options, const Shape& shape, const Box& box,
                                    Key key) {
  return std::make_unique<Jso>(options, shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_jso);

OptimizerKind jso_kind() {
  return {"jso",
          "jSO: differential evolution that learns its parameters as its population shrinks",
          {auto_population_option(kLastPopulation), last_population_option(),
           Option::whole("memory", "5", 2, 1000, "cells that remember successful F and CR"),
           Option::number("pbest", "0.25", 0, 1, "share of the population that leads, at first")},
          [](const Options& options, const Extent& extent) {
            const auto d = static_cast<double>(std::max<std::size_t>(extent.dimension, 2));
            return shrinking_shape(options, 25 * std::sqrt(d) * portable_log(d), 0.5,
                                   extent.budget);
          },
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_jso)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
