#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "optimize/algorithms/picks.h"
#include "optimize/algorithms/sfla.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/isfla.cpp"
#include <hwy/foreach_target.h>

#include "simd/distributions-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The division of ISFLA (Liu, Yao, Guo and Chen 2022, section 3.1): a roulette draws the next
// population, which is dealt out by probability times an 11-bit code. Eq. 3 as printed favours the
// worst frog of a minimisation, so the weights are turned round. The best frog is always drawn.
//
// Frogs are named by rank here, 0 being the best.
class RouletteDivision final : public Division {
 public:
  explicit RouletteDivision(const Options& options)
      : memeplexes_(options.whole("memeplexes")),
        count_(memeplexes_ * options.whole("frogs")),
        roulette_(read_roulette(options.text("roulette"))),
        uses_code_(options.flag("code")),
        weight_(count_, 1.0),
        memeplex_of_(count_),
        standing_(count_),
        drawn_(room_for_draws(count_)),
        spins_(drawn_.size()),
        wheel_(count_),
        is_drawn_(count_),
        ends_(memeplexes_),
        merit_(count_),
        keys_(count_),
        dealt_(count_) {
    for (std::uint32_t i = 0; i < count_; ++i) {
      if (roulette_ != kNone) weight_[i] = static_cast<double>(count_ - i);
      memeplex_of_[i] = i % memeplexes_;
      standing_[i] = 15 - 16 * i / count_;
      drawn_[i] = i;
    }
  }

  std::span<const std::uint32_t> deal(const Population& frogs, Random& random) override {
    by_rank_ = by_value_.order(frogs.f);
    if (roulette_ == kRank) draw_by_rank(random);
    if (roulette_ == kFitness) draw_by_fitness(frogs, random);
    if (uses_code_) weigh_by_code(frogs);
    const std::vector<double>& merit = uses_code_ ? merit_ : weight_;
    for (std::size_t i = 0; i < count_; ++i) keys_[i] = -merit[drawn_[i]];
    const std::span<const std::uint32_t> order = by_merit_.order(keys_);
    for (std::size_t i = 0; i < count_; ++i) dealt_[i] = by_rank_[drawn_[order[i]]];
    return dealt_;
  }

 private:
  enum Roulette { kRank, kFitness, kOrderOnly, kNone };

  // The best and the worst frog of a memeplex.
  struct Ends {
    const double *best, *worst;
    std::uint32_t best_rank, worst_rank;
    double standings;  // what the code's last eight bits are worth
  };

  static Roulette read_roulette(const std::string& word) {
    if (word == "rank") return kRank;
    if (word == "fitness") return kFitness;
    return word == "order" ? kOrderOnly : kNone;
  }

  // Rank r has weight N - r. Of the N + 1 values of b, N - a keep rank a; the other a + 1 turn it
  // into rank N - 1 - a, whose weight is a + 1.
  void draw_by_rank(Random& random) {
    const std::uint32_t count = count_;
    Draws draws(random);
    draw_indices(draws, drawn_.data(), count, count);
    draw_indices(draws, spins_.data(), count, count + 1);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t a = drawn_[i];
      drawn_[i] = spins_[i] > a ? a : count - 1 - a;
    }
    drawn_[0] = 0;
  }

  // Eq. 3 to 5, with the weight 1 / (1 + f - fmin).
  void draw_by_fitness(const Population& frogs, Random& random) {
    const double least = frogs.f[by_rank_[0]];
    for (std::size_t rank = 0; rank < count_; ++rank) {
      const double value = frogs.f[by_rank_[rank]];
      weight_[rank] = value == least ? 1 : 1 / (1 + (value - least));
    }
    std::partial_sum(weight_.begin(), weight_.end(), wheel_.begin());
    random.uniforms(keys_);
    for (std::size_t i = 1; i < count_; ++i) {
      drawn_[i] = std::ranges::lower_bound(wheel_, keys_[i] * wheel_.back()) - wheel_.begin();
    }
  }

  // Eq. 6, for the frogs that were drawn, eight at a time.
  HWY_FLATTEN void weigh_by_code(const Population& frogs) {
    find_ends(frogs);
    const double* rows = frogs.x[0];
    const double* global_best = frogs.x[by_rank_.front()];
    const double* global_worst = frogs.x[by_rank_.back()];
    const std::uint32_t* by_rank = by_rank_.data();
    const std::uint32_t* memeplex_of = memeplex_of_.data();
    const Ends* ends = ends_.data();
    const std::span<const std::uint32_t> distinct = distinct_draws();
    const std::array leads{leads_[0], leads_[1], leads_[2]};
    for (std::size_t first = 0; first < distinct.size(); first += kLanes) {
      const std::span ranks = distinct.subspan(first, std::min(kLanes, distinct.size() - first));
      with_stride(frogs.x.stride(), [&](auto stride) HWY_ATTR {
        for (std::size_t k = 0; k < ranks.size(); ++k) {
          const std::size_t frog = by_rank[ranks[k]];
          const Ends& local = ends[memeplex_of[frog]];
          Pack to_global_best = 0.0;
          Pack to_global_worst = 0.0;
          Pack to_local_best = 0.0;
          Pack to_local_worst = 0.0;
          for (std::size_t j = 0; j < stride; j += kLanes) {
            const auto add_squared_gap = [&](Pack& total, const double* other) HWY_ATTR {
              const Pack gap = load(rows + frog * stride + j) - load(other + j);
              total = fma(gap, gap, total);
            };
            add_squared_gap(to_global_best, global_best);
            add_squared_gap(to_global_worst, global_worst);
            add_squared_gap(to_local_best, local.best);
            add_squared_gap(to_local_worst, local.worst);
          }
          (to_global_worst - to_global_best).store(leads[0] + k * kLanes);
          (to_local_worst - to_local_best).store(leads[1] + k * kLanes);
          (to_local_best - to_global_best).store(leads[2] + k * kLanes);
        }
      });
      const auto bit = [&](const double* lead, double worth)
                           MEMEPLEX_INLINED { return select(0.0 < sums(lead), worth, 0.0); };
      double nearness[kLanes];
      (bit(leads[0], 1 << 10) + bit(leads[1], 1 << 9) + bit(leads[2], 1 << 8)).store(nearness);
      for (std::size_t k = 0; k < ranks.size(); ++k) {
        const double code = nearness[k] + ends[memeplex_of[by_rank[ranks[k]]]].standings;
        merit_[ranks[k]] = weight_[ranks[k]] * code;
      }
    }
  }

  void find_ends(const Population& frogs) {
    const auto count = static_cast<std::uint32_t>(count_);
    for (std::uint32_t rank = 0; rank < count; ++rank) {
      ends_[memeplex_of_[by_rank_[rank]]].worst_rank = rank;
      ends_[memeplex_of_[by_rank_[count - 1 - rank]]].best_rank = count - 1 - rank;
    }
    for (Ends& ends : ends_) {
      ends.best = frogs.x[by_rank_[ends.best_rank]];
      ends.worst = frogs.x[by_rank_[ends.worst_rank]];
      ends.standings = standing_[ends.best_rank] << 4 | standing_[ends.worst_rank];
    }
  }

  std::span<const std::uint32_t> distinct_draws() {
    for (std::size_t i = 0; i < count_; ++i) is_drawn_[drawn_[i]] = 1;
    return distinct_.where(
        0, count_, [&](std::size_t rank) { return std::exchange(is_drawn_[rank], 0) != 0; });
  }

  const std::size_t memeplexes_, count_;
  Roulette roulette_;
  bool uses_code_;
  std::vector<double> weight_;
  std::vector<std::uint32_t> memeplex_of_, standing_;

  Ranking by_value_, by_merit_;
  std::span<const std::uint32_t> by_rank_;
  std::vector<std::uint32_t> drawn_, spins_;
  std::vector<double> wheel_;
  std::vector<std::uint32_t> is_drawn_;
  Shortlist distinct_;
  std::vector<Ends> ends_;
  // For each of the code's first three bits, a pack for each frog, whose sum is positive to set it.
  Points leads_{3, kLanes* kLanes};
  std::vector<double> merit_, keys_;
  std::vector<std::uint32_t> dealt_;
};

std::unique_ptr<Division> make_roulette(const Options& options) {
  return std::make_unique<RouletteDivision>(options);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_roulette);

OptimizerKind isfla_kind() {
  std::vector<Option> declared = frog_leaping_options();
  declared.push_back(
      Option::choice("roulette", {"rank", "fitness", "order", "none"},
                     "draw frogs by rank or by 1/(1 + f - fmin), only order them, or neither"));
  declared.push_back(Option::flag("code", true, "weigh the order of dealing by the 11-bit code"));
  return {"isfla", "frog leaping with a roulette and a genetic code", declared, frog_leaping_shape,
          [](const Options& options, const Shape&, const Box& box, Key key) {
            return make_frog_leaping(options, box, key,
                                     HWY_DYNAMIC_DISPATCH(make_roulette)(options));
          }};
}

}  // namespace memeplex
#endif
