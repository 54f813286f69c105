#pragma once

#include <algorithm>

#include "problems/problem.h"

// What the published problems with constraints share.

namespace memeplex {

// Takes the variables from x[1], as the papers number them, writes each g and then each h to `c`,
// and returns f.
using ConstrainedFunction = std::function<double(const double* x, double* c)>;

Problem constrained_problem(Space space, std::size_t inequalities, std::size_t equalities,
                            double best, ConstrainedFunction function, const Options& options);

// Writes the values to `c` in turn, and returns the place after them.
inline double* put(double* c, std::initializer_list<double> values) {
  return std::ranges::copy(values, c).out;
}
inline double sq(double x) { return x * x; }
inline double cube(double x) { return x * x * x; }

}  // namespace memeplex
