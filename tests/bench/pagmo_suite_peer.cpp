// The peers of the suite benchmarks: pagmo's optimisers with their default settings, started anew
// whenever they stop early. They get one of our CEC 2017 functions, or with no folder pagmo's own
// rotated Rastrigin function of CEC 2014. Prints each run's error and evaluations.
//
//   pagmo_suite_peer sade|de1220|cmaes POPULATION DIMENSION EVALUATIONS RUNS [FOLDER FUNCTION]

#include <fmt/format.h>

#include <algorithm>
#include <pagmo/algorithm.hpp>
#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/algorithms/de1220.hpp>
#include <pagmo/algorithms/sade.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problems/cec2014.hpp>
#include <string>

#include "support/suite_problems.h"

namespace {

struct OurFunction {
  pagmo::vector_double fitness(const pagmo::vector_double& x) const {
    std::ranges::copy(x, (*point)[0]);
    double value = 0;
    objective->evaluate(point->batch(), {&value, 1});
    *best = std::min(*best, value);
    return {value};
  }
  std::pair<pagmo::vector_double, pagmo::vector_double> get_bounds() const {
    return {pagmo::vector_double(point->dimension(), -100),
            pagmo::vector_double(point->dimension(), 100)};
  }

  std::shared_ptr<memeplex::Objective> objective;
  memeplex::Points* point = nullptr;
  double* best = nullptr;  // of all evaluations, as our own runs count it
};

// Its tolerances are lowered from 1e-6, so that it does not stop short of an error of 1e-8.
pagmo::algorithm make_peer(const std::string& name, unsigned generations, unsigned seed) {
  constexpr double kTolerance = 1e-11;
  if (name == "sade")
    return pagmo::algorithm(pagmo::sade(generations, 2, 1, kTolerance, kTolerance, false, seed));
  if (name == "de1220") {
    return pagmo::algorithm(pagmo::de1220(generations,
                                          pagmo::de1220_statics<void>::allowed_variants, 1,
                                          kTolerance, kTolerance, false, seed));
  }
  return pagmo::algorithm(
      pagmo::cmaes(generations, -1, -1, -1, -1, 0.5, kTolerance, kTolerance, false, true, seed));
}

}  // namespace

int main(int count, char** words) {
  if (count != 6 && count != 8) {
    fmt::print(stderr,
               "usage: pagmo_suite_peer ALGORITHM POPULATION DIMENSION EVALUATIONS RUNS [FOLDER "
               "FUNCTION]\n");
    return 2;
  }
  const auto number = [&](int word) { return static_cast<unsigned>(std::stoul(words[word])); };
  const unsigned size = number(2);
  const unsigned budget = number(4);
  memeplex::Points point(1, number(3));
  double best = 0;
  double least = 900;
  pagmo::problem problem;
  if (count == 8) {
    const memeplex::Problem ours = memeplex::cec_problem(words[6], number(7), number(3));
    problem = pagmo::problem(OurFunction{ours.make(memeplex::Stop::never()), &point, &best});
    least = ours.least();
  } else {
    problem = pagmo::problem(pagmo::cec2014(9, number(3)));
  }

  unsigned seed = 0;
  for (unsigned run = 0; run < number(5); ++run) {
    best = HUGE_VAL;
    unsigned spent = 0;
    while (spent + size <= budget && best - least > 1e-8) {
      pagmo::population population(problem, size, ++seed);
      population = make_peer(words[1], (budget - spent) / size - 1, ++seed).evolve(population);
      spent += population.get_problem().get_fevals();
      best = std::min(best, population.champion_f()[0]);
    }
    fmt::print("{} {}\n", best - least, spent);
  }
}
