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
#include "simd/held_row-inl.h"
#include "simd/lane_lists-inl.h"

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

// That of picks.h, for a vector of picks.
using memeplex::skipping;
HWY_INLINE Indices skipping(const Indices& picks, const Indices& taken) {
  return select(picks < taken, picks, picks + 1);
}

// Differential evolution, whose population may shrink over the run.
class Differential : public Optimizer {
 protected:
  Differential(const Options& options, std::size_t population, const Box& box, Key key)
      : Optimizer(population, box, key),
        first_size_(population),
        last_size_(options.has("last_population") ? options.whole("last_population") : population),
        trials_(population, box.dimension),
        f_(room_for_draws(population)),
        cr_(f_),
        noise_(f_),
        cells_(picks()),
        tables_(kTables, box.dimension),
        forced_(picks()) {
    clamps_ = true;
    std::ranges::copy(box.low, tables_[kLow]);
    std::ranges::copy(box.high, tables_[kHigh]);
    std::fill(tables_[kHandicap] + box.dimension, tables_[kHandicap + 1], 1);
    std::fill(tables_[kBeforeForcing], tables_[kTables], kRaise);
    *tables_[kForcing] += 2;
  }

  using Picks = Aligned<std::uint32_t>;

  // Room for a pick for each member.
  Picks picks() const { return Picks(room_for_draws(first_size_)); }

  // For each trial of the generation, the coordinate that always comes from v.
  HWY_INLINE void pick_forced(Draws& draws, std::size_t size) {
    draw_indices(draws, forced_.data(), size, box_.dimension);
  }

  // Puts in `to` what each trial's cell of `memory` holds.
  HWY_INLINE void recall(const double* memory, std::size_t size, double* to) const {
    const std::uint32_t* cells = cells_.data();
    // The picks go on to the end of a pack.
    each_index(padded(size), [=](std::size_t i) { to[i] = memory[cells[i]]; });
  }

  // Makes trials by binomial crossover, each from `recipe_of(i, stride)`. If `kCounts`,
  // `crossed_` counts the coordinates that come from v.
  template <Repair kRepair, bool kCounts, bool kJitters = false, class RecipeOf>
  HWY_INLINE Batch breed(std::size_t first, std::size_t end, RecipeOf recipe_of) {
    const double* tables = tables_[0];
    const std::uint32_t* forced = forced_.data();
    std::uint32_t* counts = crossed_.data();
    double* const first_trial = trials_[first];
    with_stride(trials_.stride(), [&](auto stride) MEMEPLEX_INLINED {
      const auto table = [&](Table which) { return tables + which * stride; };
      const HeldRow<decltype(stride)> lows(table(kLow)), highs(table(kHigh));
      const auto in_box = [&](const Pack& point, std::size_t j)
                              MEMEPLEX_INLINED { return clamp(point, lows.at(j), highs.at(j)); };
      Draws draws(random_);
      double* trial = first_trial;
      for (std::size_t i = first; i < end; ++i, trial += stride) {
        const TrialRecipe recipe = recipe_of(i, stride);
        const double* forcing = table(kForcing) - forced[i];
        std::size_t crossed = 0;
        draws.along_raised(stride, [&](std::size_t j, const Pack& raised) MEMEPLEX_INLINED {
          const Pack x = load(recipe.x + j);
          const Pack mutant = fma(recipe.f, load(recipe.r1 + j) - load(recipe.r2 + j),
                                  fma(recipe.fw, load(recipe.pbest + j) - x, x));
          Pack v = in_box(mutant, j);
          const Mask inside = v == mutant;
          if constexpr (kRepair == Repair::kMidpoint) {
            v = select(inside, v, 0.5 * (x + v));
          } else if (HWY_UNLIKELY(!all_true(inside))) {
            const Pack low = lows.at(j);
            v = select(inside, v, fma(draws.uniform(), highs.at(j) - low, low));
          }
          Pack lot = raised - load(forcing + j);
          if (kCounts && j + kLanes == stride) lot = lot + load(table(kHandicap) + j);
          const Mask crosses = lot < recipe.cr;
          select(crosses, v, kJitters ? in_box(x + load(recipe.jitter + j), j) : x)
              .store(trial + j);
          if constexpr (kCounts) crossed += count_true(crosses);
        });
        if constexpr (kCounts) counts[i] = crossed;
      }
    });
    return {first_trial, end - first, trials_.dimension()};
  }

  // F is Cauchy(cell, 0.1), drawn again until it is positive, and at most `most`. It overwrites
  // `trials`.
  HWY_INLINE void choose_cauchy_f(Draws& draws, std::span<std::uint32_t> trials,
                                  const double* memory, double most) {
    while (!trials.empty()) {
      draw_cauchys(draws, noise_.data(), trials.size());
      std::size_t left = 0;
      for (std::size_t k = 0; k < trials.size(); ++k) {
        const std::uint32_t i = trials[k];
        f_[i] = within(memory[cells_[i]] + kSpreadOfF * noise_[k], 0, most);
        trials[left] = i;
        left += f_[i] > 0 ? 0 : 1;
      }
      trials = trials.first(left);
    }
  }

  // The trials that are no worse than the members in their places.
  HWY_INLINE std::span<const std::uint32_t> survivors_of(std::span<const double> values) {
    const double* parents = members_.f.data();
    std::uint32_t* end = listed_.data();
    std::size_t i = 0;
    for (; i + kLanes <= values.size(); i += kLanes)
      end = list_lanes(load(&values[i]) <= load(parents + i), i, end);
    for (; i < values.size(); ++i) {
      *end = i;
      end += values[i] <= parents[i] ? 1 : 0;
    }
    return {listed_.data(), end};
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

  static constexpr double kSpreadOfF = 0.1;

  std::size_t first_size_, last_size_;
  Points trials_;
  Aligned<double> f_, cr_, noise_;  // for each trial
  Picks cells_;                     // of the memory, one for each trial
  Picks crossed_ = picks();
  Picks listed_ = picks();  // some trials, for the moment

 private:
  // Rows of one block, which a kernel reaches from one pointer. A raised uniform less the forcing
  // is a lot. The forcing's one greater number is slid onto the coordinate that must cross, which
  // uncovers the row before. The handicap keeps the padding from counting as crossed.
  enum Table { kLow, kHigh, kHandicap, kBeforeForcing, kForcing, kTables };

  Points tables_;
  Picks forced_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
