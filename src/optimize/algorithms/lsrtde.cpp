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
// members. A success joins the newest at once, unless updating is deferred to the generation's end.
class Lsrtde final : public Differential {
 public:
  Lsrtde(const Options& options, const Shape& shape, const Box& box, Key key)
      : Differential(options, shape.population, box, key),
        repairs_at_random_(options.text("repair") == "random"),
        defers_(options.text("updating") == "deferred"),
        memory_cr_(options.whole("memory"), 1),
        newest_(shape.population, box.dimension) {}

 private:
  void start() override {
    std::size_t place = 0;
    for (const std::size_t i : ranked(members_.f))
      newest_.set(place++, members_.x.point(i), members_.f[i]);
  }

  Batch propose(double progress) override {
    if (first_ == 0) plan_generation(progress);
    end_ = defers_ ? members_.size() : first_dependent_trial();
    return repairs_at_random_ ? breed<Repair::kRandom, true>(first_, end_)
                              : breed<Repair::kMidpoint, true>(first_, end_);
  }

  void plan_generation(double progress) {
    const std::size_t size = planned_population(first_size_, last_size_, progress);
    top_order_ = top_culling_.keep_best(members_, size);
    choose_parents(newest_culling_.keep_best(newest_, size));
    choose_f_and_cr();
    pick_forced();
    successes_.clear();
    success_values_.clear();
    successful_cr_ = {};
  }

  // k successes would replace the k oldest. So the batch can grow until a trial has a parent among
  // those, and still give what one trial at a time would. That comes after about the root of N.
  std::size_t first_dependent_trial() const {
    const std::size_t size = members_.size();
    const std::size_t oldest = oldest_ < size ? oldest_ : 0;
    const auto turn_of = [&](std::size_t place) {
      return std::min(place - oldest, place + size - oldest);
    };
    std::size_t i = first_ + 1;
    while (i < size && std::min(turn_of(x_[i]), turn_of(r1_[i])) >= i - first_) ++i;
    return i;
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
    r1_.resize(members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
      // An exponential has no memory, so its remainder is an exponential cut short.
      const double laps = noise_[i] * (1.0 / 3);
      const auto rank = static_cast<std::int64_t>((laps - std::floor(laps)) * size);
      TrialRecipe& recipe = recipes_[i];
      recipe.x = newest_.x[x_[i]];
      recipe.pbest = members_.x[top_order_[pbest_[i]]];
      r1_[i] = newest_order[rank];
      recipe.r1 = newest_.x[r1_[i]];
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
    const auto value_of = [&](std::size_t trial) { return values[trial - first_]; };
    const std::span<const std::uint32_t> successes = trials_where(first_, end_, [&](std::size_t i) {
      return value_of(i) <= newest_.f[x_[i]] && value_of(i) < kWorst;
    });
    // What is remembered is the share of coordinates that did cross.
    const double share_of_one = 1 / static_cast<double>(box_.dimension);
    for (const std::size_t i : successes)
      successful_cr_.add(crossed_[i] * share_of_one, gain(newest_.f[x_[i]], value_of(i)));
    for (const std::uint32_t i : successes) {
      add_newest(trials_[i], value_of(i));
      successes_.push_back(i);
      success_values_.push_back(value_of(i));
    }
    first_ = end_ < members_.size() ? end_ : 0;
    if (first_ == 0) end_generation();
    return first_ == 0;
  }

  void end_generation() {
    success_rate_ = static_cast<double>(successes_.size()) / static_cast<double>(members_.size());
    if (successes_.empty()) return;
    memory_cr_[turn_] = (memory_cr_[turn_] + successful_cr_.value_or(1)) / 2;
    turn_ = (turn_ + 1) % memory_cr_.size();
    raise_top();
  }

  // In the place of the oldest, however good that is.
  void add_newest(const double* point, double value) {
    if (oldest_ >= newest_.size()) oldest_ = 0;
    copy_row(point, newest_.x[oldest_], trials_.stride());
    newest_.f[oldest_++] = value;
  }

  // The best successes replace the worst of the top, for as long as they are no worse.
  void raise_top() {
    auto worst = top_order_.rbegin();
    for (const std::size_t k : success_ranking_.order(success_values_)) {
      if (success_values_[k] > members_.f[*worst]) return;
      copy_row(trials_[successes_[k]], members_.x[*worst], trials_.stride());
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

  bool repairs_at_random_, defers_;
  std::vector<double> memory_cr_;
  std::size_t turn_ = 0;
  double success_rate_ = 0.5;
  Population newest_;
  std::size_t oldest_ = 0;

  // Valid within a generation.
  std::size_t first_ = 0, end_ = 0;  // the trials of the batch
  LehmerMean successful_cr_;
  Culling top_culling_, newest_culling_;
  Ranking success_ranking_;
  std::span<const std::uint32_t> top_order_;
  std::vector<std::uint32_t> x_, pbest_, r1_, r2_, cells_, successes_;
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
                          "where a coordinate goes that leaves the box"),
           Option::choice("updating", {"immediate", "deferred"},
                          "when a success can breed; deferred keeps more ranks busy")
               .added("deferred")},
          [](const Options& options, const Extent& extent) {
            Shape shape = shrinking_shape(options, 20 * static_cast<double>(extent.dimension), 2,
                                          extent.budget);
            if (options.text("updating") == "immediate")
              shape.usual_batch =
                  std::llround(std::sqrt(0.7 * static_cast<double>(shape.usual_batch)));
            return shape;
          },
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_lsrtde)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
