#pragma once

#include <span>

namespace memeplex {

// Along straight lines through points whose `xs` rise, and level beyond them.
double interpolate(std::span<const double> xs, std::span<const double> ys, double x);

}  // namespace memeplex
