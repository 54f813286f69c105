#pragma once

#include <span>

namespace memeplex {

// For code outside the kernels. Unlike libm's, these give the same bits on every processor.

double portable_exp(double x);
// These two take a positive, normal x.
double portable_log(double x);
double portable_pow(double x, double exponent);
// cos(2 pi turns).
double portable_cos_turns(double turns);

// The natural logarithm of each positive, normal value.
void log_in_place(std::span<double> values);

}  // namespace memeplex
