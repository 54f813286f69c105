#include "optimize/fronts/directions.h"

#include <array>

namespace memeplex {
namespace {

std::size_t lattice_size(std::size_t objectives, std::size_t divisions) {
  std::size_t size = 1;
  for (std::size_t k = 1; k < objectives; ++k) size = size * (divisions + k) / k;
  return size;
}

// 0 if even the corners are too many.
std::size_t most_divisions(std::size_t objectives, std::size_t most) {
  std::size_t divisions = 0;
  while (lattice_size(objectives, divisions + 1) <= most) ++divisions;
  return divisions;
}

}  // namespace

std::vector<double> simplex_lattice(std::size_t objectives, std::size_t divisions) {
  std::vector<double> points;
  points.reserve(lattice_size(objectives, divisions) * objectives);
  std::vector<std::size_t> steps(objectives);
  steps[0] = divisions;
  for (;;) {
    for (const std::size_t step : steps)
      points.push_back(static_cast<double>(step) / static_cast<double>(divisions));
    std::size_t k = 0;
    while (steps[k] == 0) ++k;
    if (k + 1 == objectives) return points;
    const std::size_t carried = std::exchange(steps[k], 0);
    steps[0] = carried - 1;
    ++steps[k + 1];
  }
}

std::vector<double> reference_directions(std::size_t objectives, std::size_t most) {
  const std::size_t outer = most_divisions(objectives, most);
  std::vector<double> directions = simplex_lattice(objectives, outer);
  const std::size_t inner = most_divisions(objectives, most - lattice_size(objectives, outer));
  if (outer >= objectives || inner == 0) return directions;
  for (const double share : simplex_lattice(objectives, inner))
    directions.push_back((share + 1 / static_cast<double>(objectives)) / 2);
  return directions;
}

std::size_t count_directions(const Options& options, std::size_t objectives) {
  if (options.text("population") != "auto") {
    if (options.whole("population") < objectives)
      options["population"].refuse("must be at least the {} objectives", objectives);
    return reference_directions(objectives, options.whole("population")).size() / objectives;
  }
  constexpr std::array<std::size_t, 5> kUsual = {100, 91, 120, 210, 132};
  if (objectives - 2 < kUsual.size()) return kUsual[objectives - 2];
  const std::size_t outer = objectives <= 10 ? 3 : 2;
  return lattice_size(objectives, outer) + lattice_size(objectives, outer - 1);
}

}  // namespace memeplex
