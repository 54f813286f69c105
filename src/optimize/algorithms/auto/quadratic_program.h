#pragma once

#include <optional>

#include "optimize/algorithms/auto/vectors.h"

namespace memeplex::portfolio {

// Least g.p + p.Bp / 2, where each a.p + c <= 0 and low <= p <= high.
struct QuadraticProgram {
  Vector g;
  Matrix a;
  Vector c;
  Vector low, high;
};

struct Step {
  Vector p;
  Vector bp;           // B p
  Vector multipliers;  // of the rows of a
};

// By the dual method of Goldfarb and Idnani (1983). The inverse of B is the sum of z z' over the
// rows of `z`. Nothing if the constraints contradict one another.
std::optional<Step> solve(const QuadraticProgram& program, const Matrix& z);

}  // namespace memeplex::portfolio
