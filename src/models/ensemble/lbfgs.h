#pragma once

#include <functional>
#include <span>
#include <vector>

namespace memeplex {

// Gives the value at a point, and writes the gradient there.
using Smooth = std::function<double(std::span<const double> point, std::span<double> gradient)>;

// Limited-memory BFGS (Liu and Nocedal 1989) with a backtracking line search. It ends after
// `most_evaluations`, or when ten steps together gain less than `least_gain` of the value.
std::vector<double> minimize_lbfgs(const Smooth& function, std::vector<double> start,
                                   std::size_t most_evaluations, double least_gain);

}  // namespace memeplex
