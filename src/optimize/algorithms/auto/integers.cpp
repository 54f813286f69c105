#include "optimize/algorithms/auto/integers.h"

namespace memeplex::portfolio {

double least_deviation(const Task& task, std::size_t lambda) {
  return std::min(0.2, 0.5 * static_cast<double>(lambda) / static_cast<double>(task.dimension()));
}

void centre(Vector& parents, double mean) {
  double bias = 0;
  for (double& x : parents) {
    if (std::round(x) == std::round(mean)) continue;
    bias += std::round(x) - x;
    x = std::round(x);
  }
  const auto way_back = [&](double x) {
    return (std::round(x) - x) * bias < 0 ? std::round(x) - x : 0;
  };
  double room = 0;
  for (const double x : parents) room += way_back(x);
  if (room == 0) return;
  const double share = std::min(1.0, -bias / room);
  for (double& x : parents) x += share * way_back(x);
}

}  // namespace memeplex::portfolio
