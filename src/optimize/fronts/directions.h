#pragma once

#include <vector>

#include "base/options.h"

namespace memeplex {

// All points of the unit simplex in steps of 1 / divisions (Das and Dennis 1998), end to end.
std::vector<double> simplex_lattice(std::size_t objectives, std::size_t divisions);

// The finest such lattice with no more than `most` points, which must be at least `objectives`. If
// it has none inside the simplex, a second one of half the size gets any room that is left (Deb and
// Jain 2014).
std::vector<double> reference_directions(std::size_t objectives, std::size_t most);

// How many of them the option `population` allows. "auto" gives the counts of that paper.
std::size_t count_directions(const Options& options, std::size_t objectives);

}  // namespace memeplex
