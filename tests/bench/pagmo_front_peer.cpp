// The peer of the benchmark front-speed: pagmo's NSGA-II on pagmo's own ZDT1 or DTLZ2. Prints the
// evaluations made.
//
//   pagmo_front_peer PROBLEM POPULATION EVALUATIONS

#include <fmt/format.h>

#include <pagmo/algorithm.hpp>
#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problems/dtlz.hpp>
#include <pagmo/problems/zdt.hpp>
#include <string>

int main(int count, char** words) {
  if (count != 4) {
    fmt::print(stderr, "usage: pagmo_front_peer PROBLEM POPULATION EVALUATIONS\n");
    return 2;
  }
  const pagmo::problem problem = std::string(words[1]) == "zdt1"
                                     ? pagmo::problem(pagmo::zdt(1, 30))
                                     : pagmo::problem(pagmo::dtlz(2, 12, 3));
  const auto size = static_cast<unsigned>(std::stoul(words[2]));
  const auto generations = static_cast<unsigned>(std::stoull(words[3]) / size - 1);
  const double mutation = 1 / static_cast<double>(problem.get_nx());
  const pagmo::population last =
      pagmo::algorithm(pagmo::nsga2(generations, 0.9, 20, mutation, 20, 1))
          .evolve(pagmo::population(problem, size, 1));
  fmt::print("{}\n", last.get_problem().get_fevals());
}
