#pragma once

#include "optimize/algorithms/auto/part.h"

// CMA-ES on integers, after Marty, Hansen, Auger, Semet and Heron (2024).
namespace memeplex::portfolio {

// The least deviation of an integer coordinate, in whole steps.
double least_deviation(const Task& task, std::size_t lambda);

// Moves each parent that rounds to another integer than `mean` does onto that integer. Then takes
// back the bias of these moves with the other parents, each on its way to its own integer.
void centre(Vector& parents, double mean);

}  // namespace memeplex::portfolio
