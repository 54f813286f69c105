#pragma once

#include "optimize/algorithms/auto/vectors.h"
#include "simd/points.h"

namespace memeplex::portfolio {

// The x with the least sum of weight (row.x - y)^2, by the normal equations with their diagonal
// raised by the share `ridge`, and one step of refinement. Empty if they are singular.
Vector least_squares(const Points& rows, const Vector& y, const Vector& weights, double ridge);

}  // namespace memeplex::portfolio
