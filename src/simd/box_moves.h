#pragma once

#include "simd/points.h"
#include "simd/random.h"

namespace memeplex {

// Moves every point to a uniform random place in the box.
void scatter(const Batch& points, const Box& box, Random& random);

// Moves every coordinate outside the box to the nearer bound.
void confine(const Batch& points, const Box& box);

}  // namespace memeplex
