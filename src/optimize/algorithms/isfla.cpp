#include <algorithm>
#include <numeric>

#include "optimize/algorithms/picks.h"
#include "optimize/algorithms/sfla.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/isfla.cpp"
#include <hwy/foreach_target.h>

#include "simd/distributions-inl.h"
#include "simd/held_row-inl.h"
#include "simd/lane_lists-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The division of ISFLA (Liu, Yao, Guo and Chen 2022, section 3.1): a roulette draws the next
// population, which is dealt out by probability times an 11-bit code. Eq. 3 as printed favours the
// worst frog of a minimisation, so the weights are turned round. The best frog is always drawn.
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
        ranks_(room_for_draws(count_)),
        spins_(ranks_),
        drawn_(count_),
        wheel_(count_),
        rank_of_(ranks_),
        is_drawn_(ranks_),
        distinct_(ranks_),
        ends_(memeplexes_),
        demerit_(count_),
        keys_(count_),
        dealt_(count_) {
    for (std::uint32_t i = 0; i < count_; ++i) {
      if (roulette_ != kNone) weight_[i] = static_cast<double>(count_ - i);
      memeplex_of_[i] = i % memeplexes_;
      standing_[i] = static_cast<std::int32_t>(15 - 16 * i / count_);
      ranks_[i] = i;
    }
  }

  std::span<const std::uint32_t> deal(const Frogs& frogs, Random& random) override {
    if (roulette_ == kRank) draw_by_rank(random);
    if (roulette_ == kFitness) draw_by_fitness(frogs, random);
    const std::size_t count = count_;
    const std::uint32_t* by_rank = frogs.by_rank.data();
    const std::uint32_t* ranks = ranks_.data();
    std::uint32_t* drawn = drawn_.data();
    std::uint32_t* is_drawn = is_drawn_.data();
    each_index(count, [=](std::size_t i) { is_drawn[drawn[i] = by_rank[ranks[i]]] = 1; });

    if (uses_code_) weigh_by_code(frogs);
    for (std::size_t rank = 0; !uses_code_ && rank < count; ++rank)
      demerit_[by_rank[rank]] = -weight_[rank];
    const double* demerit = demerit_.data();
    double* keys = keys_.data();
    each_index(count, [=](std::size_t i) { keys[i] = demerit[drawn[i]]; });
    const std::uint32_t* order =
        (roulette_ == kFitness ? by_merit_.order(keys_) : by_merit_.order_whole(keys_)).data();
    std::uint32_t* dealt = dealt_.data();
    each_index(count, [=](std::size_t i) { dealt[i] = drawn[order[i]]; });
    return dealt_;
  }

 private:
  enum Roulette { kRank, kFitness, kOrderOnly, kNone };

  // The best and the worst frog of a memeplex.
  struct alignas(32) Ends {
    const double *best, *worst;
    double standings;  // what the code's last eight bits are worth
  };

  static Roulette read_roulette(const std::string& word) {
    if (word == "rank") return kRank;
    if (word == "fitness") return kFitness;
    return word == "order" ? kOrderOnly : kNone;
  }

  // Rank r has weight N - r. Of the N + 1 values of b, N - a keep rank a; the other a + 1 turn it
  // into rank N - 1 - a, whose weight is a + 1.
  HWY_INLINE void draw_by_rank(Random& random) {
    const std::uint32_t count = count_;
    std::uint32_t* ranks = ranks_.data();
    std::uint32_t* spins = spins_.data();
    Draws draws(random);
    draw_indices(draws, ranks, count, count);
    draw_indices(draws, spins, count, count + 1);
    for (std::size_t i = 0; i < count; i += Indices::kCount) {
      const Indices a = Indices::load(ranks + i);
      select(a < Indices::load(spins + i), a, count - 1 - a).store(ranks + i);
    }
    ranks[0] = 0;
  }

  // Eq. 3 to 5, with the weight 1 / (1 + f - fmin).
  HWY_NOINLINE void draw_by_fitness(const Frogs& frogs, Random& random) {
    const double least = frogs.values[frogs.by_rank[0]];
    for (std::size_t rank = 0; rank < count_; ++rank) {
      const double value = frogs.values[frogs.by_rank[rank]];
      weight_[rank] = value == least ? 1 : 1 / (1 + (value - least));
    }
    std::partial_sum(weight_.begin(), weight_.end(), wheel_.begin());
    random.uniforms(keys_);
    for (std::size_t i = 1; i < count_; ++i) {
      ranks_[i] = std::ranges::lower_bound(wheel_, keys_[i] * wheel_.back()) - wheel_.begin();
    }
  }

  // Eq. 6, for the frogs that were drawn, eight at a time.
  HWY_NOINLINE void weigh_by_code(const Frogs& frogs) {
    find_ends(frogs);
    const std::span<const std::uint32_t> distinct = distinct_draws();
    const double* const* rows = frogs.rows;
    const double* global_best = rows[frogs.by_rank.front()];
    const double* global_worst = rows[frogs.by_rank.back()];
    const std::uint32_t* memeplex_of = memeplex_of_.data();
    const std::uint32_t* rank_of = rank_of_.data();
    const double* weight = weight_.data();
    double* demerit = demerit_.data();
    const Ends* ends = ends_.data();
    // For each of the code's first three bits, a pack for each frog, whose sum is positive to set
    // it.
    double* leads = leads_.data();
    constexpr std::size_t kBit = kLanes * kLanes;
    with_stride(frogs.stride, [&](auto stride) MEMEPLEX_INLINED {
      const HeldRow<decltype(stride)> best(global_best), worst(global_worst);
      for (std::size_t first = 0; first < distinct.size(); first += kLanes) {
        const std::span some = distinct.subspan(first, std::min(kLanes, distinct.size() - first));
        double* lead = leads;
        for (const std::size_t frog : some) {
          const Ends& local = ends[memeplex_of[frog]];
          const double* row = rows[frog];
          Pack to[4] = {0.0, 0.0, 0.0, 0.0};
          for (std::size_t j = 0; j < stride; j += kLanes) {
            const Pack others[] = {best.at(j), worst.at(j), load(local.best + j),
                                   load(local.worst + j)};
            for (std::size_t k = 0; k < 4; ++k) {
              const Pack gap = load(row + j) - others[k];
              to[k] = j == 0 ? square(gap) : fma(gap, gap, to[k]);
            }
          }
          const auto& [to_global_best, to_global_worst, to_local_best, to_local_worst] = to;
          (to_global_worst - to_global_best).store(lead);
          (to_local_worst - to_local_best).store(lead + kBit);
          (to_local_best - to_global_best).store(lead + 2 * kBit);
          lead += kLanes;
        }
        const auto bit = [&](std::size_t which, double worth) MEMEPLEX_INLINED {
          return select(0.0 < sums(leads + which * kBit), worth, 0.0);
        };
        double nearness[kLanes];
        (bit(0, -1024) + bit(1, -512) + bit(2, -256)).store(nearness);
        for (std::size_t k = 0; k < some.size(); ++k) {
          const std::size_t frog = some[k];
          demerit[frog] = weight[rank_of[frog]] * (nearness[k] - ends[memeplex_of[frog]].standings);
        }
      }
    });
  }

  // Lanes are memeplexes here.
  HWY_INLINE void find_ends(const Frogs& frogs) {
    const std::size_t count = count_;
    const std::size_t memeplexes = memeplexes_;
    const std::uint32_t* by_rank = frogs.by_rank.data();
    std::uint32_t* rank_of = rank_of_.data();
    each_index(count, [=](std::size_t rank) { rank_of[by_rank[rank]] = rank; });
    for (std::size_t first = 0; first < memeplexes; first += Indices::kCount) {
      Indices least = Indices::load(rank_of + first);
      Indices greatest = least;
      for (std::size_t frog = memeplexes; frog < count; frog += memeplexes) {
        least = min(least, Indices::load(rank_of + first + frog));
        greatest = max(greatest, Indices::load(rank_of + first + frog));
      }
      std::uint32_t best[Indices::kCount], worst[Indices::kCount];
      least.store(best);
      greatest.store(worst);
      each_index(std::min(Indices::kCount, memeplexes - first), [&](std::size_t k) {
        ends_[first + k] = {frogs.rows[by_rank[best[k]]], frogs.rows[by_rank[worst[k]]],
                            static_cast<double>(standing_[best[k]] << 4 | standing_[worst[k]])};
      });
    }
  }

  // Also clears their marks.
  HWY_INLINE std::span<const std::uint32_t> distinct_draws() {
    std::uint32_t* is_drawn = is_drawn_.data();
    std::uint32_t* end = distinct_.data();
    for (std::size_t i = 0, count = count_; i < count; i += Indices::kCount) {
      end = list_lanes(Indices::load(is_drawn + i) == 1, i, end);
      Indices(0).store(is_drawn + i);
    }
    return {distinct_.data(), end};
  }

  const std::size_t memeplexes_, count_;
  Roulette roulette_;
  bool uses_code_;
  std::vector<double> weight_;  // of each rank, 0 being the best
  std::vector<std::uint32_t> memeplex_of_;
  std::vector<std::int32_t> standing_;  // of each rank

  Aligned<std::uint32_t> ranks_, spins_;  // of each draw
  std::vector<std::uint32_t> drawn_;      // the frog of each draw
  std::vector<double> wheel_;
  Aligned<std::uint32_t> rank_of_, is_drawn_, distinct_;
  std::vector<Ends> ends_;
  Aligned<double> leads_ = Aligned<double>(3 * kLanes * kLanes);
  std::vector<double> demerit_;  // of each frog: minus its weight times its code
  Aligned<double> keys_;         // the demerit of each draw
  Ranking by_merit_;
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
