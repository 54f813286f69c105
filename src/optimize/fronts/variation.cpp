#include "optimize/fronts/variation.h"

#include <algorithm>

#include "simd/elementary.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/fronts/variation.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack_math-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

HWY_INLINE Pack whole_power(Pack base, unsigned exponent) {
  Pack power = 1.0;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) power = power * base;
    base = base * base;
  }
  return power;
}

// How far a child lies from the parents' middle, in halves of their gap.
HWY_INLINE Pack spread_factor(const Pack& gap, const Pack& room, const Pack& r, unsigned order) {
  const Pack share = r * (2.0 - whole_power(gap / (gap + room + room), order));
  const Mask inside = share <= 1.0;
  const double root = 1.0 / order;
  return exp(log(max(select(inside, share, 2.0 - share), 1e-300)) * select(inside, root, -root));
}

void cross_pair(const double* mother, const double* father, double* daughter, double* son,
                const Box& box, unsigned index, Random& random) {
  Draws draws(random);
  for (std::size_t j = 0; j < box.low.size(); j += kLanes) {
    const Words bits = draws.step();
    const Pack r = Draws::uniform_from<40, 0>(bits);
    const Pack a = load(mother + j), b = load(father + j);
    const Pack low = load(&box.low[j]), high = load(&box.high[j]);
    const Pack p = min(a, b), q = max(a, b);
    const Mask crosses =
        1e-14 * (high - low) < select(Draws::uniform_from<1, 40>(bits) < 0.5, q - p, 0.0);
    const Pack gap = select(crosses, q - p, 1.0);
    const Pack lower = max(low, 0.5 * (p + q - spread_factor(gap, p - low, r, index + 1) * gap));
    const Pack upper = min(high, 0.5 * (p + q + spread_factor(gap, high - q, r, index + 1) * gap));
    const Mask swaps = Draws::uniform_from<1, 41>(bits) < 0.5;
    select(crosses, select(swaps, upper, lower), a).store(daughter + j);
    select(crosses, select(swaps, lower, upper), b).store(son + j);
  }
}

// `lot` is uniform in [0, 1).
inline double moved_integer(double x, double move, double lot, double first, double last) {
  if (lot < 0.5) return first + std::floor(2 * lot * (last - first + 1));
  const double step = std::copysign(std::max(1.0, std::round(std::abs(move))), move);
  const double to = std::round(x) + step;
  return std::clamp(to < first || to > last ? to - 2 * step : to, first, last);
}

// Jumps from one mutated coordinate to the next by geometric gaps, eight at a time.
void mutate_points(const Mutation& mutation, const Batch& points, Random& random) {
  const Box& box = mutation.box;
  const unsigned order = mutation.distribution_index + 1;
  const std::size_t genes = points.count * points.dimension;
  Draws draws(random);
  for (std::size_t gene = 0; gene < genes;) {
    double gaps[kLanes], sides[kLanes], lots[kLanes], rooms[kLanes] = {}, moves[kLanes];
    min(floor(-mutation.mean_gap * log(1.0 - draws.uniform())), 1e15).store(gaps);
    const Draws::Pair coins = draws.uniform_pair();
    select(coins.first < 0.5, -1.0, 1.0).store(sides);
    coins.second.store(lots);
    std::size_t rows[kLanes], columns[kLanes];
    std::size_t count = 0;
    for (; count < kLanes && (gene += static_cast<std::size_t>(gaps[count])) < genes; ++count) {
      const std::size_t i = rows[count] = gene / points.dimension;
      const std::size_t j = columns[count] = gene++ % points.dimension;
      const double room = sides[count] < 0 ? points[i][j] - box.low[j] : box.high[j] - points[i][j];
      if (room > 0) rooms[count] = room / (box.high[j] - box.low[j]);
    }
    const Pack r = draws.uniform();
    const Pack base = r + (1.0 - r) * whole_power(1.0 - load(rooms), order);
    (load(sides) * (1.0 - exp(log(max(base, 1e-300)) * (1.0 / order)))).store(moves);
    for (std::size_t m = 0; m < count; ++m) {
      const std::size_t j = columns[m];
      const double move = moves[m] * (box.high[j] - box.low[j]);
      double& x = points[rows[m]][j];
      x = mutation.domain.is_integer(j)
              ? moved_integer(x, move, lots[m], box.low[j] + 0.5, box.high[j] - 0.5)
              : std::clamp(x + move, box.low[j], box.high[j]);
    }
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(cross_pair);
HWY_EXPORT(mutate_points);

void cross_over(const double* mother, const double* father, double* daughter, double* son,
                const Box& box, unsigned index, Random& random) {
  HWY_DYNAMIC_DISPATCH(cross_pair)(mother, father, daughter, son, box, index, random);
}

Mutation::Mutation(const FrontSetup& setup, double mutations, unsigned index)
    : box(setup.box), domain(setup.domain), distribution_index(index) {
  const double spared = 1 - std::min(0.5, mutations / static_cast<double>(box.dimension));
  mean_gap = spared < 1 ? -1 / portable_log(spared) : HUGE_VAL;
}

void Mutation::apply(const Batch& points, Random& random) const {
  if (mean_gap < HUGE_VAL) HWY_DYNAMIC_DISPATCH(mutate_points)(*this, points, random);
}

void Mutation::round_integers(const Batch& points) const {
  for (std::size_t j = 0; j < domain.integers.size(); ++j) {
    for (std::size_t i = 0; domain.integers[j] && i < points.count; ++i)
      points[i][j] = std::clamp(std::round(points[i][j]), box.low[j] + 0.5, box.high[j] - 0.5) + 0;
  }
}

std::vector<Option> with_variation_options(std::vector<Option> own, const char* chance,
                                           const char* index) {
  own.insert(
      own.end(),
      {Option::number("crossover", chance, 0, 1, "chance that two parents are crossed, by SBX"),
       Option::whole("crossover_index", index, 0, 1000,
                     "SBX's distribution index; higher keeps children nearer their parents"),
       Option::number("mutations", "1", 0, 1e6,
                      "mean number of a child's coordinates that mutate; at most half do"),
       Option::whole("mutation_index", "20", 0, 1000, "polynomial mutation's distribution index")});
  return own;
}

Variation::Variation(const FrontSetup& setup)
    : crossover(setup.options.number("crossover")),
      crossover_index(static_cast<unsigned>(setup.options.whole("crossover_index"))),
      mutation(setup, setup.options.number("mutations"),
               static_cast<unsigned>(setup.options.whole("mutation_index"))) {}

}  // namespace memeplex
#endif
