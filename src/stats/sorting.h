#pragma once

#include <span>
#include <vector>

namespace memeplex {

// Removes each NaN, and returns how many there were.
std::size_t drop_missing(std::vector<double>& values);

// For long columns. No value may be NaN.
void sort_numbers(std::span<double> values);

// The value at or below `share` of the way through those that are not NaN; NaN if there are none.
double lower_quantile(std::vector<double> values, double share);

// The value at `share` of the way through sorted values, interpolated. There must be one.
double quantile_of_sorted(std::span<const double> sorted, double share);

// Along straight lines through points whose `xs` rise, and level beyond them.
double interpolate(std::span<const double> xs, std::span<const double> ys, double x);

}  // namespace memeplex
