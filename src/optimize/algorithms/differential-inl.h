// Highway includes this file once per target.

#if defined(MEMEPLEX_OPTIMIZERS_DIFFERENTIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_OPTIMIZERS_DIFFERENTIAL_INL_H
#undef MEMEPLEX_OPTIMIZERS_DIFFERENTIAL_INL_H
#else
#define MEMEPLEX_OPTIMIZERS_DIFFERENTIAL_INL_H
#endif

#include <algorithm>

#include "optimize/algorithms/differential.h"
#include "simd/distributions-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// How one trial is made: v = x + Fw (pbest - x) + F (r1 - r2), crossed with x at the rate CR.
struct TrialRecipe {
  const double *x, *pbest, *r1, *r2;
  double fw, f, cr;
  const double* jitter;  // added where x is kept, if the optimiser jitters
};

// Where a coordinate that leaves the box is put: halfway from its parent to the bound, or anywhere.
enum class Repair { kMidpoint, kRandom };

// std::clamp compiles to branches, which random numbers defeat.
HWY_INLINE double within(double value, double least, double most) {
  const hn::CappedTag<double, 1> one;
  return hn::GetLane(
      hn::Min(hn::Max(hn::Set(one, value), hn::Set(one, least)), hn::Set(one, most)));
}

// Differential evolution, whose population may shrink over the run.
class Differential : public Optimizer {
 protected:
  Differential(const Options& options, std::size_t population, const Box& box, Key key)
      : Optimizer(population, box, key),
        first_size_(population),
        last_size_(options.has("last_population") ? options.whole("last_population") : population),
        trials_(population, box.dimension),
        recipes_(population),
        crossed_(population),
        noise_(room_for_draws(population)),
        forcing_(2 * trials_.stride()),
        handicap_(trials_.stride(), 1) {
    clamps_ = true;
    forcing_[trials_.stride()] = -2;
    std::fill_n(handicap_.begin(), box.dimension, 0);
  }

  // Puts `count` numbers below `bound` at the head of `picks`; by default one for each member.
  HWY_INLINE void pick(std::vector<std::uint32_t>& picks, std::size_t bound, std::size_t count) {
    if (picks.empty()) picks.resize(room_for_draws(first_size_));
    Draws draws(random_);
    draw_indices(draws, picks.data(), count, bound);
  }
  HWY_INLINE void pick(std::vector<std::uint32_t>& picks, std::size_t bound) {
    pick(picks, bound, members_.size());
  }

  template <auto kDistribution>
  HWY_INLINE void draw_noise(std::size_t count) {
    Draws draws(random_);
    kDistribution(draws, noise_.data(), count);
  }

  // For each trial of the generation, the coordinate that always comes from v.
  void pick_forced() { pick(forced_, box_.dimension); }

  // Makes trials from their recipes, by binomial crossover. `crossed_` counts the coordinates that
  // come from v, if `kCounts`.
  template <Repair kRepair, bool kCounts, bool kJitters = false>
  HWY_FLATTEN Batch breed(std::size_t first, std::size_t end) {
    const double* lows = box_.low.data();
    const double* highs = box_.high.data();
    const double* handicap = handicap_.data();
    const double* first_forced = &forcing_[trials_.stride()];
    const TrialRecipe* recipes = recipes_.data();
    const std::uint32_t* forced = forced_.data();
    double* trials = trials_[0];
    with_stride(trials_.stride(), [&](auto stride) HWY_ATTR {
      Draws draws(random_);
      for (std::size_t i = first; i < end; ++i) {
        const TrialRecipe& recipe = recipes[i];
        const double* forcing = first_forced - forced[i];
        std::size_t crossed = 0;
        draws.along(stride, [&](std::size_t j, const Pack& r) MEMEPLEX_INLINED {
          const Pack x = load(recipe.x + j);
          const Pack low = load(lows + j);
          const Pack high = load(highs + j);
          const Pack mutant = fma(recipe.f, load(recipe.r1 + j) - load(recipe.r2 + j),
                                  fma(recipe.fw, load(recipe.pbest + j) - x, x));
          Pack v = clamp(mutant, low, high);
          const Mask inside = v == mutant;
          if constexpr (kRepair == Repair::kMidpoint) {
            v = select(inside, v, 0.5 * (x + v));
          } else if (HWY_UNLIKELY(!all_true(inside))) {
            v = select(inside, v, fma(draws.uniform(), high - low, low));
          }
          Pack lot = r + load(forcing + j);
          if (kCounts && j + kLanes == stride) lot = lot + load(handicap + j);
          const Mask crosses = lot < recipe.cr;
          select(crosses, v, kJitters ? clamp(x + load(recipe.jitter + j), low, high) : x)
              .store(trials + i * stride + j);
          if constexpr (kCounts) crossed += count_true(crosses);
        });
        if constexpr (kCounts) crossed_[i] = crossed;
      }
    });
    return trials_.batch().slice(first, end - first);
  }

  // F is Cauchy(cell, 0.1), drawn again until it is positive, and at most `most`. It overwrites
  // `trials`.
  void choose_cauchy_f(std::span<std::uint32_t> trials, std::span<const double> memory, double most,
                       double weight) {
    while (!trials.empty()) {
      draw_noise<draw_cauchys>(trials.size());
      std::size_t left = 0;
      for (std::size_t k = 0; k < trials.size(); ++k) {
        const std::uint32_t i = trials[k];
        const double f = within(memory[cells_[i]] + 0.1 * noise_[k], 0, most);
        recipes_[i].f = f;
        recipes_[i].fw = weight * f;
        trials[left] = i;
        left += f > 0 ? 0 : 1;
      }
      trials = trials.first(left);
    }
  }

  static void serialize_memory_of_f(Archive& archive, std::vector<double>& memory) {
    archive.same_length(memory);
    // Else F would be drawn again for ever.
    archive.require(std::ranges::all_of(memory, [](double f) { return f >= 0; }));
  }

  void serialize_size(Archive& archive) override {
    std::uint64_t size = members_.size();
    archive.within(size, kLastPopulation, first_size_);
    members_.resize(size);
  }

  std::size_t first_size_, last_size_;
  Points trials_;
  std::vector<TrialRecipe> recipes_;
  std::vector<std::uint32_t> crossed_;
  std::vector<std::uint32_t> cells_;  // of the memory, one for each trial
  Aligned<double> noise_;
  Shortlist shortlist_;

 private:
  Aligned<double> forcing_;   // -2 amid zeros, which is laid on the forced coordinate
  Aligned<double> handicap_;  // keeps the padding from counting as crossed
  std::vector<std::uint32_t> forced_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
