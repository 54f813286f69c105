#pragma once

#include "optimize/algorithms/auto/vectors.h"

namespace memeplex::portfolio {

// Orthogonal steps for finite differences, along the eigenvectors of a Hessian B whose inverse is
// the sum of z z' over the rows of `z`. Each has s.Bs = `rise`, unless it would be longer than
// `longest`. A coordinate with too little `room` on either side gets a step of its own instead.
//
// Along the axes, the stiffest direction would keep every difference short, and rounding would
// hide the slope along a valley.
Matrix principal_steps(const Matrix& z, double rise, double longest, const Vector& room);

}  // namespace memeplex::portfolio
