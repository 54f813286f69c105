#pragma once

#include <span>

namespace memeplex {

// For code outside the kernels. Unlike libm's, these give the same bits on every processor.

double portable_exp(double x);

// The natural logarithm of each positive, normal value.
void log_in_place(std::span<double> values);

}  // namespace memeplex
