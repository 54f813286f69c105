#pragma once

#include "wells/dataset.h"

namespace memeplex {

// Turns the target into its logarithm if `scale` says so, or by default if it is a permeability or
// a resistivity.
void set_target_scale(Dataset& dataset, const Options& data);

// From a logarithm to base 10 back to the value, to that many significant digits.
double antilogarithm(double logarithm, int digits = 12);

}  // namespace memeplex
