#pragma once

#include <vector>

namespace memeplex {

// Values that agree to this share of their size differ only in how their sums were rounded.
inline constexpr double kRoundOff = 1e-12;

// Gives each run of values that differ from the next by round-off the one among them nearest to 0.
// An error has the round-off of the value that it was taken from, so `origin` is what was
// subtracted from them. Values that are not finite stay.
void level_round_off(std::vector<double*> values, double origin = 0);

}  // namespace memeplex
