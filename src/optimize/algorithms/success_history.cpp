#include <algorithm>
#include <array>
#include <cmath>

#include "optimize/algorithms/differential.h"
#include "simd/elementary.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/success_history.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/differential-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Differential evolution that learns F and CR from its successes, and keeps an archive of earlier
// points: L-SHADE, and its descendant jSO. Where a paper and its authors' program differ, each
// follows the program, which made their results.
class SuccessHistory : public Differential {
 protected:
  // What holds for one generation.
  struct Rules {
    double pbest;  // the share of the members that lead
    bool pbest_may_be_x = true;
    double least_cr = 0;
    double most_f = 1;
    double weight = 1;  // Fw / F
  };

  SuccessHistory(const Options& options, const Shape& shape, const Box& box, Key key,
                 double archive_rate, bool archives_trials)
      : Differential(options, shape.population, box, key),
        pbest_share_(options.number("pbest")),
        memory_f_(options.whole("memory")),
        memory_cr_(memory_f_.size()),
        archive_rate_(archive_rate),
        archives_trials_(archives_trials),
        archive_(archive_room(), box.dimension) {}

  // u is the share of the budget spent.
  virtual Rules rules_at(double u) const = 0;
  // Takes the Lehmer means of a generation's successes. That of CR is -1 if all were 0.
  virtual void remember(std::size_t cell, double f, double cr) = 0;

  double pbest_share_;
  std::vector<double> memory_f_, memory_cr_;

 private:
  std::size_t archive_room() const {
    return static_cast<std::size_t>(archive_rate_ * static_cast<double>(members_.size()));
  }

  Batch propose(double u) final {
    const Rules rules = rules_at(u);
    const std::span<const std::uint32_t> order =
        culling_.keep_best(members_, planned_population(first_size_, last_size_, u));
    archived_ = std::min(archived_, archive_room());
    const std::size_t size = members_.size();
    choose_all(order, rules);
    const double* x = members_.x[0];
    const double* archive = archive_[0];
    const double *f = f_.data(), *cr = cr_.data();
    const std::uint32_t *pbest = pbest_.data(), *r1 = r1_.data(), *r2 = r2_.data();
    return breed<Repair::kMidpoint, false>(
        0, size, [=, weight = rules.weight](std::size_t i, std::size_t stride) {
          // A branch here could not be predicted.
          const std::size_t is_archived = r2[i] < size ? 0 : SIZE_MAX;
          return TrialRecipe{
              x + i * stride,
              x + pbest[i] * stride,
              x + r1[i] * stride,
              std::array{x, archive}[is_archived & 1] + (r2[i] - (is_archived & size)) * stride,
              weight * f[i],
              f[i],
              cr[i]};
        });
  }

  HWY_NOINLINE void choose_all(std::span<const std::uint32_t> order, const Rules& rules) {
    const std::size_t size = members_.size();
    Draws draws(random_);
    draw_indices(draws, cells_.data(), size, memory_f_.size());
    choose_cr(draws, size, rules.least_cr);
    choose_f(draws, size, rules.most_f);
    choose_parents(draws, order, rules);
    pick_forced(draws, size);
  }

  // A negative cell gives the least CR.
  HWY_INLINE void choose_cr(Draws& draws, std::size_t size, double least) {
    double* cr = cr_.data();
    double* noise = noise_.data();
    recall(memory_cr_.data(), size, cr);
    draw_normals(draws, noise, size);
    for (std::size_t i = 0; i < size; i += kLanes) {
      const Pack mean = load(cr + i);
      clamp(mean + 0.1 * load(noise + i), least, select(mean < 0.0, least, 1.0)).store(cr + i);
    }
  }

  // The first draws, which most trials keep, go by packs.
  HWY_INLINE void choose_f(Draws& draws, std::size_t size, double most) {
    double* f = f_.data();
    double* noise = noise_.data();
    recall(memory_f_.data(), size, f);
    draw_cauchys(draws, noise, size);
    std::uint32_t* undrawn = listed_.data();
    for (std::size_t i = 0; i < size; i += kLanes) {
      const Pack drawn = min(load(f + i) + kSpreadOfF * load(noise + i), most);
      drawn.store(f + i);
      undrawn = list_lanes(drawn <= 0.0, i, undrawn);
    }
    while (undrawn != listed_.data() && undrawn[-1] >= size) --undrawn;
    choose_cauchy_f(draws, {listed_.data(), undrawn}, memory_f_.data(), most);
  }

  // x, r1 and r2 differ, and r2 may be archived.
  HWY_INLINE void choose_parents(Draws& draws, std::span<const std::uint32_t> order,
                                 const Rules& rules) {
    const std::size_t size = order.size();
    const auto best = static_cast<std::size_t>(
        std::max(2.0, std::round(rules.pbest * static_cast<double>(size))));
    std::uint32_t *pbest = pbest_.data(), *other = other_pbest_.data();
    std::uint32_t *r1 = r1_.data(), *r2 = r2_.data();
    draw_indices(draws, pbest, size, best);
    draw_indices(draws, other, size, best - 1);
    draw_indices(draws, r1, size, size - 1);
    draw_indices(draws, r2, size, size + archived_ - 2);
    for (std::size_t rank = 0; !rules.pbest_may_be_x && rank < best; ++rank) {
      const std::size_t i = order[rank];
      if (pbest[i] == rank) pbest[i] = skipping(other[i], rank);
    }
    each_index(size, [=](std::size_t i) { pbest[i] = order[pbest[i]]; });
    for (std::size_t i = 0; i < size; i += Indices::kCount) {
      const Indices own = indices_from(i);
      const Indices first = skipping(Indices::load(r1 + i), own);
      first.store(r1 + i);
      skipping(skipping(Indices::load(r2 + i), min(own, first)), max(own, first)).store(r2 + i);
    }
  }

  // A trial that ties replaces its parent, but is no success. The cells take turns.
  bool accept(std::span<const double> values) final {
    const std::size_t stride = trials_.stride();
    const std::size_t room = archive_room();
    const Points& entrants = archives_trials_ ? trials_ : members_.x;
    const std::span<const std::uint32_t> survivors = survivors_of(values);
    {
      Draws draws(random_);
      draw_indices(draws, places_.data(), survivors.size(), room);
    }
    LehmerMean f;
    LehmerMean cr;
    std::size_t successes = 0;
    for (const std::size_t i : survivors) {
      if (values[i] < members_.f[i]) {
        f.add(f_[i], gain(members_.f[i], values[i]));
        cr.add(cr_[i], gain(members_.f[i], values[i]));
        const std::size_t place = archived_ < room ? archived_++ : places_[successes];
        copy_row(entrants[i], archive_[place], stride);
        ++successes;
      }
      copy_row(trials_[i], members_.x[i], stride);
      members_.f[i] = values[i];
    }
    if (successes == 0) return true;
    remember(turn_, f.value_or(memory_f_[turn_]), cr.value_or(-1));
    turn_ = (turn_ + 1) % memory_f_.size();
    return true;
  }

  void serialize_more(Archive& archive) final {
    serialize_memory_of_f(archive, memory_f_);
    archive.same_length(memory_cr_);
    archive.within(turn_, 0, memory_f_.size() - 1);
    archive.within(archived_, 0, archive_.size());
    archive.array(archive_[0], archived_ * archive_.stride());
  }

  double archive_rate_;
  bool archives_trials_;  // else the parents that they beat
  std::size_t turn_ = 0;
  Points archive_;
  std::size_t archived_ = 0;

  Culling culling_;
  Picks places_ = picks();
  Picks pbest_ = picks(), other_pbest_ = picks(), r1_ = picks(), r2_ = picks();
};

// L-SHADE (Tanabe and Fukunaga 2014).
class Lshade final : public SuccessHistory {
 public:
  Lshade(const Options& options, const Shape& shape, const Box& box, Key key)
      : SuccessHistory(options, shape, box, key, options.number("archive"),
                       options.text("archived") == "trials") {
    std::ranges::fill(memory_f_, 0.5);
    std::ranges::fill(memory_cr_, 0.5);
  }

 private:
  Rules rules_at(double /*u*/) const override { return {.pbest = pbest_share_}; }

  void remember(std::size_t cell, double f, double cr) override {
    memory_f_[cell] = f;
    memory_cr_[cell] = cr;
  }
};

// jSO (Brest, Maucec and Boskovic 2017).
class Jso final : public SuccessHistory {
 public:
  Jso(const Options& options, const Shape& shape, const Box& box, Key key)
      : SuccessHistory(options, shape, box, key, 1, false) {
    std::ranges::fill(memory_f_, 0.3);
    std::ranges::fill(memory_cr_, 0.8);
    memory_f_.back() = memory_cr_.back() = 0.9;
  }

 private:
  Rules rules_at(double u) const override {
    return {.pbest = pbest_share_ * (1 - u / 2),
            .pbest_may_be_x = u >= 0.5,
            .least_cr = u < 0.25  ? 0.7
                        : u < 0.5 ? 0.6
                                  : 0,
            .most_f = u < 0.6 ? 0.7 : 1,
            .weight = u < 0.2   ? 0.7
                      : u < 0.4 ? 0.8
                                : 1.2};
  }

  // The last cell keeps its 0.9, and loses its turn.
  void remember(std::size_t cell, double f, double cr) override {
    if (cell + 1 == memory_f_.size()) return;
    memory_f_[cell] = (memory_f_[cell] + f) / 2;
    memory_cr_[cell] = (memory_cr_[cell] + cr) / 2;
  }
};

std::unique_ptr<Optimizer> make_lshade(const Options& options, const Shape& shape, const Box& box,
                                       Key key) {
  return std::make_unique<Lshade>(options, shape, box, key);
}

std::unique_ptr<Optimizer> make_jso(const Options& options, const Shape& shape, const Box& box,
                                    Key key) {
  return std::make_unique<Jso>(options, shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_lshade);
HWY_EXPORT(make_jso);

OptimizerKind lshade_kind() {
  return {"lshade",
          "L-SHADE: differential evolution with a success history and a population that shrinks",
          {auto_population_option(kLastPopulation), last_population_option(),
           Option::whole("memory", "6", 1, 1000, "cells that remember successful F and CR"),
           Option::number("pbest", "0.11", 0, 1, "share of the population that leads"),
           Option::number("archive", "2.6", 0.25, 10, "size of the archive, in populations"),
           Option::choice("archived", {"trials", "parents"},
                          "winning trials as in its program, or beaten parents as in its paper")},
          [](const Options& options, const Extent& extent) {
            Shape shape = shrinking_shape(options, 18 * static_cast<double>(extent.dimension), 0.5,
                                          extent.budget);
            shape.matrix_rows = std::llround(options.number("archive")) * shape.population;
            return shape;
          },
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_lshade)(options, shape, box, key);
          }};
}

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
