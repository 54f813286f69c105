#pragma once

#include <span>

namespace memeplex {

// The squared distance from `from` of each point, in which differences below `floor` count as that.
// `columns` has one objective after another, each as long as `squares`, which is whole packs.
void squared_distances_from(std::span<const double> from, std::span<const double> columns,
                            double floor, std::span<double> squares);

}  // namespace memeplex
