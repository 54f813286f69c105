#pragma once

#include "optimize/algorithms/picks.h"
#include "optimize/optimizer.h"

// What the kinds of differential evolution share, apart from their vector code.

namespace memeplex {

// A population that shrinks does so in a straight line, by default to this.
inline constexpr std::size_t kLastPopulation = 4;
Option last_population_option();

std::size_t planned_population(std::size_t first, std::size_t last, double progress);

// A published population suits 10,000 D evaluations. A shorter run would end before so many had
// drawn together, and gets at most `per_root` times the root of its evaluations.
Shape shrinking_shape(const Options& options, double published_population, double per_root,
                      Budget budget);

// Of L-SRTDE, and of RDEx, which builds on it.
std::vector<Option> success_rate_options();
Shape success_rate_shape(const Options& options, const Extent& extent,
                         double members_per_dimension);

// Ranks a population, and drops its worst.
class Culling {
 public:
  // Keeps the `size` best in their order. Returns their new positions, best first, which are valid
  // until the next call.
  std::span<const std::uint32_t> keep_best(Population& members, std::size_t size);

 private:
  Ranking ranking_;
  std::vector<std::uint32_t> order_, new_position_;
};

// A failed parent makes an infinite gain, and sums of gains must stay finite.
inline double finite_gain(double gain) { return gain < 1e290 ? gain : 1e290; }

// The Lehmer mean of the parameters that succeeded, each weighted by what it gained.
class LehmerMean {
 public:
  void add(double parameter, double gain) {
    const double weighted = finite_gain(gain) * parameter;
    sum_ += weighted;
    squares_ += weighted * parameter;
  }
  double value_or(double if_all_zero) const { return sum_ > 0 ? squares_ / sum_ : if_all_zero; }

 private:
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace memeplex
