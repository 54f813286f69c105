#include <algorithm>
#include <cmath>

#include "optimize/algorithms/differential.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/lsrtde.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/differential-inl.h"
#include "simd/pack_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// L-SRTDE (Stanovov and Semenkin 2024): differential evolution steered by its success rate, SR. It
// has two populations: the newest successes, and the top points of the whole run, which are its
// members. Its authors let a success breed at once; here it waits for the next generation, so that
// a generation is one batch.
class Lsrtde final : public Differential {
 public:
  Lsrtde(const Options& options, const Shape& shape, const Box& box, Key key)
      : Differential(options, shape.population, box, key),
        repairs_at_random_(options.text("repair") == "random"),
        memory_cr_(options.whole("memory"), 1),
        newest_(shape.population, box.dimension) {}

 private:
  void start() override {
    std::size_t place = 0;
    for (const std::size_t i : ranked(members_.f))
      newest_.set(place++, members_.x.point(i), members_.f[i]);
  }

  Batch propose(double progress) override {
    const std::size_t size = planned_population(first_size_, last_size_, progress);
    top_order_ = top_culling_.keep_best(members_, size);
    choose_parents(newest_culling_.keep_best(newest_, size));
    choose_f_and_cr();
    return repairs_at_random_ ? breed<Repair::kRandom, true>() : breed<Repair::kMidpoint, true>();
  }

  // x is any of the newest, and r1 one of them with a chance of exp(-3 rank / N). pbest is among
  // the best 0.7 exp(-7 SR) of the top, and r2 any other of the top.
  void choose_parents(std::span<const std::uint32_t> newest_order) {
    const auto size = static_cast<double>(members_.size());
    const double best = 0.7 * exp(Pack(-7 * success_rate_)).first() * size;
    pick(x_, members_.size());
    pick(pbest_, static_cast<std::size_t>(std::max(2.0, best)));
    pick(r2_, members_.size() - 1);
    draw(noise_, &Random::exponentials);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      // An exponential has no memory, so its remainder is an exponential cut short.
      const double laps = noise_[i] * (1.0 / 3);
      const auto rank = static_cast<std::int64_t>((laps - std::floor(laps)) * size);
      TrialRecipe& recipe = recipes_[i];
      recipe.x = newest_.x[x_[i]];
      recipe.pbest = members_.x[top_order_[pbest_[i]]];
      recipe.r1 = newest_.x[newest_order[rank]];
      recipe.r2 = members_.x[top_order_[skipping(r2_[i], pbest_[i])]];
    }
  }

  // F is 17 deviations from 0 and from 1, and never needs drawing again.
  void choose_f_and_cr() {
    const double mean_f = 0.4 + 0.25 * tanh(Pack(5 * success_rate_)).first();
    draw(noise_, &Random::normals);
    for (std::size_t i = 0; i < members_.size(); ++i)
      recipes_[i].f = recipes_[i].fw = mean_f + 0.02 * noise_[i];
    pick(cells_, memory_cr_.size());
    draw(noise_, &Random::normals);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      recipes_[i].cr = within(memory_cr_[cells_[i]] + 0.05 * noise_[i], 0, 1);
    }
  }

  bool accept(std::span<const double> values) override {
    const std::span<const std::uint32_t> successes = trials_where(
        [&](std::size_t i) { return values[i] <= newest_.f[x_[i]] && values[i] < kWorst; });
    success_rate_ = static_cast<double>(successes.size()) / static_cast<double>(members_.size());
    if (successes.empty()) return true;
    remember_cr(successes, values);
    for (const std::size_t i : successes) add_newest(trials_[i], values[i]);
    raise_top(successes, values);
    return true;
  }

  // What is remembered is the share of coordinates that did cross.
  void remember_cr(std::span<const std::uint32_t> successes, std::span<const double> values) {
    const double share_of_one = 1 / static_cast<double>(box_.dimension);
    LehmerMean cr;
    for (const std::size_t i : successes)
      cr.add(crossed_[i] * share_of_one, gain(newest_.f[x_[i]], values[i]));
    memory_cr_[turn_] = (memory_cr_[turn_] + cr.value_or(1)) / 2;
    turn_ = (turn_ + 1) % memory_cr_.size();
  }

  // In the place of the oldest, however good that is.
  void add_newest(const double* point, double value) {
    if (oldest_ >= newest_.size()) oldest_ = 0;
    copy_row(point, newest_.x[oldest_], trials_.stride());
    newest_.f[oldest_++] = value;
  }

  // The best successes replace the worst of the top, for as long as they are no worse.
  void raise_top(std::span<const std::uint32_t> successes, std::span<const double> values) {
    success_values_.resize(successes.size());
    for (std::size_t k = 0; k < successes.size(); ++k) success_values_[k] = values[successes[k]];
    auto worst = top_order_.rbegin();
    for (const std::size_t k : success_ranking_.order(success_values_)) {
      if (success_values_[k] > members_.f[*worst]) return;
      copy_row(trials_[successes[k]], members_.x[*worst], trials_.stride());
      members_.f[*worst++] = success_values_[k];
    }
  }

  void admitted(std::size_t member) override { add_newest(members_.x[member], members_.f[member]); }

  void serialize_more(Archive& archive) override {
    newest_.resize(members_.size());
    archive(newest_, oldest_);
    archive.within(success_rate_, 0, 1);
    archive.same_length(memory_cr_);
    archive.within(turn_, 0, memory_cr_.size() - 1);
  }

  bool repairs_at_random_;
  std::vector<double> memory_cr_;
  std::size_t turn_ = 0;
  double success_rate_ = 0.5;
  Population newest_;
  std::size_t oldest_ = 0;

  Culling top_culling_, newest_culling_;
  Ranking success_ranking_;
  std::span<const std::uint32_t> top_order_;
  std::vector<std::uint32_t> x_, pbest_, r2_, cells_;
  std::vector<double> noise_, success_values_;
};

std::unique_ptr<Optimizer> make_lsrtde(const Options& options, const Shape& shape, const Box& box,
                                       Key key) {
  return std::make_unique<Lsrtde>(options, shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_lsrtde);

OptimizerKind lsrtde_kind() {
  return {"lsrtde",
          "L-SRTDE: differential evolution steered by its success rate",
          {auto_population_option(kLastPopulation), last_population_option(),
           Option::whole("memory", "5", 1, 1000, "cells that remember successful CR"),
           Option::choice("repair", {"random", "midpoint"},
                          "where a coordinate goes that leaves the box")},
          [](const Options& options, const Extent& extent) {
            return shrinking_shape(options, 20 * static_cast<double>(extent.dimension), 2,
                                   extent.budget);
          },
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_lsrtde)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
