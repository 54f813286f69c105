#include <algorithm>
#include <array>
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
class Lsrtde : public Differential {
 public:
  Lsrtde(const Options& options, const Shape& shape, const Box& box, Key key)
      : Differential(options, shape.population, box, key),
        repairs_at_random_(options.text("repair") == "random"),
        defers_(options.text("updating") == "deferred"),
        loses_successes_(!defers_ && options.flag("lose_successes")),
        memory_cr_(options.whole("memory"), 1),
        newest_(shape.population, box.dimension),
        r1_(shape.population),
        successes_(shape.population),
        success_values_(shape.population),
        gains_(shape.population) {}

 protected:
  void start() override {
    std::size_t place = 0;
    for (const std::size_t i : ranked(members_.f))
      newest_.set(place++, members_.x.point(i), members_.f[i]);
  }

  Batch propose(double progress) override {
    if (first_ == 0) plan_generation(progress);
    end_ = defers_ ? members_.size() : first_dependent_trial();
    return make_trials();
  }

  virtual Batch make_trials() { return breed_batch<false>(); }

  template <bool kJitters>
  Batch breed_batch() {
    return repairs_at_random_ ? breed<Repair::kRandom, true, kJitters>(first_, end_)
                              : breed<Repair::kMidpoint, true, kJitters>(first_, end_);
  }

  virtual void plan_generation(double progress) {
    const std::size_t size = planned_population(first_size_, last_size_, progress);
    culled_ = members_.size() - std::min(size, members_.size());
    top_order_ = top_culling_.keep_best(members_, size);
    newest_order_ = newest_culling_.keep_best(newest_, size);
    choose_parents();
    choose_f_and_cr();
    pick_forced();
    succeeded_ = 0;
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
  void choose_parents() {
    const auto size = static_cast<double>(members_.size());
    const double best = 0.7 * exp(Pack(-7 * success_rate_)).first() * size;
    pick(x_, members_.size());
    pick(pbest_, static_cast<std::size_t>(std::max(2.0, best)));
    pick(r2_, members_.size() - 1);
    draw_noise<draw_exponentials>(members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
      // An exponential has no memory, so its remainder is an exponential cut short.
      const double laps = noise_[i] * (1.0 / 3);
      const auto rank = static_cast<std::int64_t>((laps - std::floor(laps)) * size);
      TrialRecipe& recipe = recipes_[i];
      recipe.x = newest_.x[x_[i]];
      recipe.pbest = members_.x[top_order_[pbest_[i]]];
      r1_[i] = newest_order_[rank];
      recipe.r1 = newest_.x[r1_[i]];
      recipe.r2 = members_.x[top_order_[skipping(r2_[i], pbest_[i])]];
    }
  }

  // F is 17 deviations from 0 and from 1, and never needs drawing again.
  void choose_f_and_cr() {
    const double mean_f = 0.4 + 0.25 * tanh(Pack(5 * success_rate_)).first();
    draw_noise<draw_normals>(members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i)
      recipes_[i].f = recipes_[i].fw = mean_f + 0.02 * noise_[i];
    pick(cells_, memory_cr_.size());
    draw_noise<draw_normals>(members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
      recipes_[i].cr = within(memory_cr_[cells_[i]] + 0.05 * noise_[i], 0, 1);
    }
  }

  bool accept(std::span<const double> values) override {
    constexpr double kWorstValid = std::numeric_limits<double>::max();
    const std::size_t earlier = succeeded_;
    std::size_t count = earlier;
    // Every trial is written down, and only a success is kept: a branch would be mispredicted.
    for (std::size_t i = first_; i < end_; ++i) {
      const double value = values[i - first_];
      const double parent = newest_.f[x_[i]];
      successes_[count] = static_cast<std::uint32_t>(i);
      success_values_[count] = value;
      gains_[count] = gain(parent, value);
      count += value <= within(parent, -kWorst, kWorstValid) ? 1 : 0;
    }
    succeeded_ = count;
    for (std::size_t k = earlier; k < count; ++k)
      add_newest(trials_[successes_[k]], success_values_[k]);
    first_ = end_ < members_.size() ? end_ : 0;
    if (first_ == 0) end_generation();
    return first_ == 0;
  }

  virtual void end_generation() {
    success_rate_ = static_cast<double>(succeeded_) / static_cast<double>(members_.size());
    if (succeeded_ == 0) return;
    // What is remembered is the share of coordinates that did cross.
    const double share_of_one = 1 / static_cast<double>(box_.dimension);
    LehmerMean cr;
    for (std::size_t k = 0; k < succeeded_; ++k)
      cr.add(crossed_[successes_[k]] * share_of_one, gains_[k]);
    memory_cr_[turn_] = (memory_cr_[turn_] + cr.value_or(1)) / 2;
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
    // The authors' program overlooks one of the last successes for each member that the population
    // loses. That shows in its results.
    const std::size_t seen = succeeded_ - (loses_successes_ ? std::min(culled_, succeeded_) : 0);
    auto worst = top_order_.rbegin();
    for (const std::size_t k : success_ranking_.order({success_values_.data(), seen})) {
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

  bool repairs_at_random_, defers_, loses_successes_;
  std::vector<double> memory_cr_;
  std::size_t turn_ = 0;
  double success_rate_ = 0.5;
  Population newest_;
  std::size_t oldest_ = 0;

  // Valid within a generation.
  std::size_t culled_ = 0, succeeded_ = 0;
  std::size_t first_ = 0, end_ = 0;  // the trials of the batch
  Culling top_culling_, newest_culling_;
  Ranking success_ranking_;
  std::span<const std::uint32_t> top_order_, newest_order_;
  std::vector<std::uint32_t> x_, pbest_, r1_, r2_, successes_;
  std::vector<double> success_values_, gains_;
};

// RDEx (Tao and others 2025), as its program has it: L-SRTDE with a jitter, and late in the run an
// ordered mutation. That program evaluates points that the jitter takes out of the box.
class Rdex final : public Lsrtde {
 public:
  Rdex(const Options& options, const Shape& shape, const Box& box, Key key)
      : Lsrtde(options, shape, box, key),
        jitter_scale_(box.widths(0.1 / 200)),
        memory_f_(memory_cr_.size() + 1, 1),
        jitters_(shape.population + 1, box.dimension) {
    memory_f_.back() = kFixedCell;
  }

 private:
  static constexpr double kFixedCell = 0.9;
  static constexpr double kFirstOrderedShare = 0.7;

  void plan_generation(double u) override {
    Lsrtde::plan_generation(u);
    choose_jitters();
    is_ordered_.assign(members_.size(), 0);
    if (u >= 0.7) choose_ordered(u);
  }

  // 40% of the trials get Cauchy noise. The last row of `jitters_` stays zero, for the others.
  void choose_jitters() {
    draw_noise<draw_uniforms>(members_.size());
    const std::span<const std::uint32_t> jittered =
        shortlist_.where(0, members_.size(), [&](std::size_t i) { return noise_[i] < 0.4; });
    random_.cauchys({jitters_[0], jittered.size() * jitters_.stride()});
    for (std::size_t i = 0; i < members_.size(); ++i) recipes_[i].jitter = jitters_[first_size_];
    for (std::size_t k = 0; k < jittered.size(); ++k) {
      double* jitter = jitters_[k];
      for (std::size_t j = 0; j < jitters_.stride(); j += kLanes)
        (load(jitter + j) * load(&jitter_scale_[j])).store(jitter + j);
      recipes_[jittered[k]].jitter = jitter;
    }
  }

  // Draws other parents, F and CR for the trials that take the ordered mutation.
  void choose_ordered(double u) {
    const std::size_t size = members_.size();
    const auto best =
        static_cast<std::size_t>(std::max(2.0, static_cast<double>(size) * 0.17 * (1 - u / 2)));
    pick(cells_, memory_f_.size());
    draw_noise<draw_normals>(members_.size());
    Uniforms lots(random_);
    undrawn_.clear();
    // One of the first `count`, with a weight of N - rank.
    const auto draw_rank = [&](std::size_t count) {
      for (;;) {
        const std::uint32_t rank = lots.below(count);
        if (lots.below(size) >= rank) return rank;
      }
    };
    for (std::uint32_t i = 0; i < size; ++i) {
      if (lots.next() >= ordered_share_) continue;
      is_ordered_[i] = 1;
      undrawn_.push_back(i);
      pbest_[i] = draw_rank(best);
      r1_[i] = newest_order_[draw_rank(size)];
      do {
        r2_[i] = draw_rank(size);
      } while (r2_[i] == pbest_[i]);
      const double mean_cr = cells_[i] < memory_cr_.size() ? memory_cr_[cells_[i]] : kFixedCell;
      recipes_[i].cr = within(mean_cr + 0.1 * noise_[i], 0, 1);
    }
    choose_cauchy_f(undrawn_, memory_f_, 1, 1);
  }

  Batch make_trials() override {
    for (std::size_t i = first_; i < end_; ++i) {
      if (is_ordered_[i] != 0) order_parents(i);
    }
    return breed_batch<true>();
  }

  // v = x + F (best - x) + F (middle - worst). Only now is it known who holds the place r1.
  void order_parents(std::size_t i) {
    const std::size_t first = top_order_[pbest_[i]];
    const std::size_t third = top_order_[r2_[i]];
    const double a = members_.f[first];
    const double b = newest_.f[r1_[i]];
    const double c = members_.f[third];
    const auto count = [](bool one, bool other) { return (one ? 1U : 0U) + (other ? 1U : 0U); };
    std::array<const double*, 3> parents{};
    parents[count(b < a, c < a)] = members_.x[first];
    parents[count(a <= b, c < b)] = newest_.x[r1_[i]];
    parents[count(a <= c, b <= c)] = members_.x[third];
    recipes_[i].pbest = parents[0];
    recipes_[i].r1 = parents[1];
    recipes_[i].r2 = parents[2];
  }

  void end_generation() override {
    LehmerMean f;
    std::array<double, 2> gained{};  // by the plain mutation, and by the ordered
    for (std::size_t k = 0; k < succeeded_; ++k) {
      f.add(recipes_[successes_[k]].f, gains_[k]);
      gained[is_ordered_[successes_[k]]] += finite_gain(gains_[k]);
    }
    ordered_share_ =
        gained[0] > 0 && gained[1] > 0 ? gained[1] / (gained[0] + gained[1]) : kFirstOrderedShare;
    if (succeeded_ > 0) memory_f_[turn_] = f.value_or(1);
    Lsrtde::end_generation();
  }

  void serialize_more(Archive& archive) override {
    Lsrtde::serialize_more(archive);
    serialize_memory_of_f(archive, memory_f_);
    archive.within(ordered_share_, 0, 1);
  }

  Aligned<double> jitter_scale_;
  std::vector<double> memory_f_;
  double ordered_share_ = kFirstOrderedShare;

  // Valid within a generation.
  Points jitters_;
  std::vector<std::uint32_t> is_ordered_, undrawn_;
};

std::unique_ptr<Optimizer> make_rdex(const Options& options, const Shape& shape, const Box& box,
                                     Key key) {
  return std::make_unique<Rdex>(options, shape, box, key);
}

std::unique_ptr<Optimizer> make_lsrtde(const Options& options, const Shape& shape, const Box& box,
                                       Key key) {
  return std::make_unique<Lsrtde>(options, shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {
namespace {

std::vector<Option> success_rate_options() {
  return {auto_population_option(kLastPopulation),
          last_population_option(),
          Option::whole("memory", "5", 1, 1000, "cells that remember successful CR"),
          Option::choice("repair", {"random", "midpoint"},
                         "where a coordinate goes that leaves the box"),
          Option::choice("updating", {"immediate", "deferred"},
                         "when a success can breed; deferred keeps more ranks busy")
              .added("deferred"),
          Option::flag("lose_successes", true,
                       "with immediate updating, the top misses a few successes, as in its program")
              .added("true")};
}

template <int kMembersPerDimension>
Shape success_rate_shape(const Options& options, const Extent& extent) {
  Shape shape = shrinking_shape(
      options, kMembersPerDimension * static_cast<double>(extent.dimension), 2, extent.budget);
  if (options.text("updating") == "immediate")
    shape.usual_batch = std::llround(std::sqrt(0.7 * static_cast<double>(shape.usual_batch)));
  return shape;
}

}  // namespace

HWY_EXPORT(make_lsrtde);
HWY_EXPORT(make_rdex);

OptimizerKind lsrtde_kind() {
  return {"lsrtde", "L-SRTDE: differential evolution steered by its success rate",
          success_rate_options(), success_rate_shape<20>,
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_lsrtde)(options, shape, box, key);
          }};
}

OptimizerKind rdex_kind() {
  return {"rdex", "RDEx: L-SRTDE with a jitter and an ordered mutation", success_rate_options(),
          success_rate_shape<18>,
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_rdex)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
