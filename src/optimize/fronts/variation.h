#pragma once

#include "optimize/fronts/front_optimizer.h"

namespace memeplex {

// Simulated binary crossover (Deb and Agrawal 1995), in the bounded form of NSGA-II's code.
void cross_over(const double* mother, const double* father, double* daughter, double* son,
                const Box& box, unsigned index, Random& random);

// Polynomial mutation (Deb and Goyal 1996), in its bounded form. An integer moves by at least 1, or
// half of the time to any of its values, since its coordinate may stand for unordered choices.
class Mutation {
 public:
  Mutation(const FrontSetup& setup, double mutations, unsigned index);

  // The points must be in the box.
  void apply(const Batch& points, Random& random) const;
  // Makes equal points of those that mean the same.
  void round_integers(const Batch& points) const;

  const Box& box;
  const Domain& domain;
  double mean_gap;  // between two mutated coordinates
  unsigned distribution_index;
};

// `crossover`, `crossover_index`, `mutations` and `mutation_index`, after those given.
std::vector<Option> with_variation_options(std::vector<Option> own, const char* chance,
                                           const char* index);

// Those options as they were set.
struct Variation {
  explicit Variation(const FrontSetup& setup);

  double crossover;
  unsigned crossover_index;
  Mutation mutation;
};

}  // namespace memeplex
