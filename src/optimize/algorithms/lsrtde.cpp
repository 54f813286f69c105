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
        success_values_(shape.population),
        beaten_values_(shape.population) {}

 protected:
  void start() override {
    std::size_t place = 0;
    for (const std::size_t i : ranked(members_.f))
      newest_.set(place++, members_.x.point(i), members_.f[i]);
  }

  Batch propose(double progress) override {
    plan_batch(progress);
    return breed_batch<false>(plain_recipes());
  }

  HWY_INLINE void plan_batch(double progress) {
    if (first_ == 0) plan_generation(progress);
    end_ = defers_ ? size_ : first_dependent_trial();
  }

  // pbest and r2 are ranks among the top, and x and r1 places among the newest.
  struct PlainRecipes {
    HWY_INLINE TrialRecipe operator()(std::size_t i, std::size_t stride) const {
      return {newest + x[i] * stride,
              top + top_order[pbest[i]] * stride,
              newest + r1[i] * stride,
              top + top_order[r2[i]] * stride,
              f[i],
              f[i],
              cr[i]};
    }

    const double *top, *newest, *f, *cr;
    const std::uint32_t *top_order, *x, *pbest, *r1, *r2;
  };

  HWY_INLINE PlainRecipes plain_recipes() const {
    return {members_.x[0], newest_.x[0],  f_.data(),  cr_.data(), top_order_.data(),
            x_.data(),     pbest_.data(), r1_.data(), r2_.data()};
  }

  template <bool kJitters, class RecipeOf>
  HWY_INLINE Batch breed_batch(RecipeOf recipe_of) {
    return repairs_at_random_ ? breed<Repair::kRandom, true, kJitters>(first_, end_, recipe_of)
                              : breed<Repair::kMidpoint, true, kJitters>(first_, end_, recipe_of);
  }

  HWY_NOINLINE virtual void plan_generation(double progress) {
    const std::size_t planned = planned_population(first_size_, last_size_, progress);
    culled_ = members_.size() - std::min(planned, members_.size());
    top_order_ = top_culling_.keep_best(members_, planned);
    newest_order_ = newest_culling_.keep_best(newest_, planned);
    const std::size_t size = size_ = members_.size();
    // The two exponentials of the success rate share a pack.
    const Pack powers = exp(select(lanes_with(1), 10 * success_rate_, -7 * success_rate_));
    Draws draws(random_);
    choose_parents(draws, size, 0.7 * powers.first());
    choose_f_and_cr(draws, size, 0.4 + 0.25 * (1 - 2 / (swap_lanes<1>(powers).first() + 1)));
    pick_forced(draws, size);
    succeeded_ = 0;
  }

  // k successes would replace the k oldest. So the batch can grow until a trial has a parent among
  // those, and still give what one trial at a time would. That comes after about the root of N.
  HWY_INLINE std::size_t first_dependent_trial() const {
    const auto size = static_cast<std::uint32_t>(size_);
    const Indices oldest = oldest_ < size ? oldest_ : 0;
    const auto turn_of = [&](const std::uint32_t* places) MEMEPLEX_INLINED {
      const Indices ahead = Indices::load(places) - oldest;
      return min(ahead, ahead + size);
    };
    for (std::size_t i = first_ + 1; i < size; i += Indices::kCount) {
      const auto depends = min(turn_of(&x_[i]), turn_of(&r1_[i])) < indices_from(i - first_);
      const std::intptr_t lane = hn::FindFirstTrue(IndexTag(), depends.part[0]);
      if (lane >= 0) return std::min<std::size_t>(i + lane, size);
    }
    return size;
  }

  // x is any of the newest, and r1 one of them with a chance of exp(-3 rank / N). pbest is among
  // the best 0.7 exp(-7 SR) of the top, and r2 any other of the top.
  HWY_INLINE void choose_parents(Draws& draws, std::size_t size, double leading_share) {
    const auto count = static_cast<double>(static_cast<std::int64_t>(size));
    const double best = leading_share * count;
    std::uint32_t *pbest = pbest_.data(), *r1 = r1_.data(), *r2 = r2_.data();
    draw_indices(draws, x_.data(), size, size);
    draw_indices(draws, pbest, size, static_cast<std::uint32_t>(std::max(2.0, best)));
    draw_indices(draws, r2, size, size - 1);
    for (std::size_t i = 0; i < size; i += kLanes) {
      // An exponential has no memory, so its remainder is an exponential cut short.
      const Pack laps = exponential(draws) * (1.0 / 3);
      store_indices(floor((laps - floor(laps)) * count), r1 + i);
    }
    for (std::size_t i = 0; i < size; i += Indices::kCount)
      skipping(Indices::load(r2 + i), Indices::load(pbest + i)).store(r2 + i);
    each_index(padded(size),
               [=, order = newest_order_.data()](std::size_t i) { r1[i] = order[r1[i]]; });
  }

  // The mean of F is 0.4 + 0.25 tanh(5 SR). That is 17 deviations from 0 and from 1, so F never
  // needs drawing again.
  HWY_INLINE void choose_f_and_cr(Draws& draws, std::size_t size, double mean_f) {
    double *f = f_.data(), *cr = cr_.data();
    each_normal(draws, size, [&](std::size_t i, const Pack& noise) MEMEPLEX_INLINED {
      (mean_f + 0.02 * noise).store(f + i);
    });
    draw_indices(draws, cells_.data(), size, memory_cr_.size());
    recall(memory_cr_.data(), size, cr);
    each_normal(draws, size, [&](std::size_t i, const Pack& noise) MEMEPLEX_INLINED {
      clamp(load(cr + i) + 0.05 * noise, 0.0, 1.0).store(cr + i);
    });
  }

  bool accept(std::span<const double> values) override {
    constexpr double kWorstValid = std::numeric_limits<double>::max();
    const std::size_t earlier = succeeded_;
    const std::size_t first = first_;
    const double* parents = newest_.f.data();
    const std::uint32_t* x = &x_[first];
    std::uint32_t* successes = successes_.data();
    double *success_values = success_values_.data(), *beaten_values = beaten_values_.data();
    std::size_t count = earlier;
    // Every trial is written down, and only a success is kept: a branch would be mispredicted.
    for (std::size_t k = 0; k < values.size(); ++k) {
      const double value = values[k];
      const double parent = parents[x[k]];
      successes[count] = static_cast<std::uint32_t>(first + k);
      success_values[count] = value;
      beaten_values[count] = parent;
      count += value <= std::min(parent, kWorstValid) ? 1 : 0;
    }
    succeeded_ = count;
    for (std::size_t k = earlier; k < count; ++k)
      add_newest(trials_[successes[k]], success_values[k], size_);
    first_ = end_ < size_ ? end_ : 0;
    if (first_ != 0) return false;
    end_generation();
    return true;
  }

  double gain_of(std::size_t success) const {
    return gain(beaten_values_[success], success_values_[success]);
  }

  HWY_NOINLINE virtual void end_generation() {
    success_rate_ = static_cast<double>(succeeded_) / static_cast<double>(members_.size());
    if (succeeded_ == 0) return;
    // What is remembered is the share of coordinates that did cross.
    const double share_of_one = 1 / static_cast<double>(box_.dimension);
    LehmerMean cr;
    for (std::size_t k = 0; k < succeeded_; ++k) {
      cr.add(crossed_[successes_[k]] * share_of_one, gain_of(k));
    }
    memory_cr_[turn_] = (memory_cr_[turn_] + cr.value_or(1)) / 2;
    if (++turn_ == memory_cr_.size()) turn_ = 0;
    raise_top();
  }

  // In the place of the oldest, however good that is.
  HWY_INLINE void add_newest(const double* point, double value, std::size_t size) {
    const std::size_t place = oldest_ < size ? oldest_ : 0;
    oldest_ = place + 1;
    newest_.f[place] = value;
    copy_row(point, newest_.x[place], trials_.stride());
  }

  // The best successes replace the worst of the top, for as long as they are no worse.
  HWY_INLINE void raise_top() {
    // The authors' program overlooks one of the last successes for each member that the population
    // loses. That shows in its results.
    const std::size_t seen = succeeded_ - (loses_successes_ ? std::min(culled_, succeeded_) : 0);
    const std::uint32_t* worst = top_order_.data() + size_;
    const std::uint32_t* successes = successes_.data();
    const double* values = success_values_.data();
    const double* trials = trials_[0];
    double *top = members_.x[0], *top_values = members_.f.data();
    const std::span<const std::uint32_t> order = success_ranking_.order({values, seen});
    with_stride(trials_.stride(), [&](auto stride) MEMEPLEX_INLINED {
      for (const std::size_t k : order) {
        const std::size_t place = *--worst;
        if (values[k] > top_values[place]) return;
        copy_row(trials + successes[k] * stride, top + place * stride, stride);
        top_values[place] = values[k];
      }
    });
  }

  void admitted(std::size_t member) override {
    add_newest(members_.x[member], members_.f[member], newest_.size());
  }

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
  std::size_t size_ = 0, culled_ = 0, succeeded_ = 0;
  std::size_t first_ = 0, end_ = 0;  // the trials of the batch
  Culling top_culling_, newest_culling_;
  Ranking success_ranking_;
  std::span<const std::uint32_t> top_order_, newest_order_;
  Picks x_ = picks(), pbest_ = picks(), r1_ = picks(), r2_ = picks(), successes_ = picks();
  std::vector<double> success_values_, beaten_values_;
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
    random_.uniforms({noise_.data(), members_.size()});
    const std::span<const std::uint32_t> jittered =
        shortlist_.where(0, members_.size(), [&](std::size_t i) { return noise_[i] < 0.4; });
    random_.cauchys({jitters_[0], jittered.size() * jitters_.stride()});
    jitter_of_.assign(members_.size(), jitters_[first_size_]);
    for (std::size_t k = 0; k < jittered.size(); ++k) {
      double* jitter = jitters_[k];
      for (std::size_t j = 0; j < jitters_.stride(); j += kLanes)
        (load(jitter + j) * load(&jitter_scale_[j])).store(jitter + j);
      jitter_of_[jittered[k]] = jitter;
    }
  }

  // Draws other parents, F and CR for the trials that take the ordered mutation.
  void choose_ordered(double u) {
    const std::size_t size = members_.size();
    const auto best =
        static_cast<std::size_t>(std::max(2.0, static_cast<double>(size) * 0.17 * (1 - u / 2)));
    random_.indices({cells_.data(), size}, memory_f_.size());
    random_.normals({noise_.data(), size});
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
      cr_[i] = within(mean_cr + 0.1 * noise_[i], 0, 1);
    }
    Draws draws(random_);
    choose_cauchy_f(draws, undrawn_, memory_f_.data(), 1);
  }

  Batch propose(double progress) override {
    plan_batch(progress);
    const PlainRecipes plain = plain_recipes();
    return breed_batch<true>([&](std::size_t i, std::size_t stride) MEMEPLEX_INLINED {
      TrialRecipe recipe = plain(i, stride);
      recipe.jitter = jitter_of_[i];
      if (is_ordered_[i] != 0) order_parents(i, recipe);
      return recipe;
    });
  }

  // v = x + F (best - x) + F (middle - worst). Only now is it known who holds the place r1.
  HWY_INLINE void order_parents(std::size_t i, TrialRecipe& recipe) const {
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
    recipe.pbest = parents[0];
    recipe.r1 = parents[1];
    recipe.r2 = parents[2];
  }

  void end_generation() override {
    LehmerMean f;
    std::array<double, 2> gained{};  // by the plain mutation, and by the ordered
    for (std::size_t k = 0; k < succeeded_; ++k) {
      f.add(f_[successes_[k]], gain_of(k));
      gained[is_ordered_[successes_[k]]] += finite_gain(gain_of(k));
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
  std::vector<const double*> jitter_of_;
  Shortlist shortlist_;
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
