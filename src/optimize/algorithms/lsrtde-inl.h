// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_LSRTDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_LSRTDE_INL_H
#undef MEMEPLEX_OPTIMIZERS_LSRTDE_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_LSRTDE_INL_H
#endif

#include <algorithm>
#include <limits>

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

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
