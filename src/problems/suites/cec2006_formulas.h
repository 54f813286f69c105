#pragma once

#include <cstddef>

namespace memeplex {

// g01 to g24, by their numbers from 1. See `ConstrainedFunction`.
using Cec2006Formula = double (*)(const double* x, double* c);
Cec2006Formula cec2006_formula(std::size_t number);

}  // namespace memeplex
