#pragma once

#include "stats/pareto.h"

// Ways to choose some of a front's points. Each scales the objectives by their ranges among the
// points, so that units do not matter, and gives places in rising order.

namespace memeplex {

// Drops, one at a time, the point that another comes nearest to dominating (the shifted distance of
// Li, Yang and Liu 2014). That favours the converged as well as the lonely. The ends are kept.
std::vector<std::uint32_t> prune_by_shifted_distance(ObjectiveRows front, std::size_t count);

// Without the points that gain next to nothing in some objectives for a great loss in another
// (alpha-domination, Ikeda et al. 2001).
std::vector<std::uint32_t> without_stragglers(ObjectiveRows front);

// The most converged point in each cell of about the finest grid that leaves no more than `most`,
// and the ends.
std::vector<std::uint32_t> thin_on_grid(ObjectiveRows front, std::size_t most);

// No more than `count` points that stand for the whole front evenly, with its ends. The front is in
// lexicographic order.
std::vector<std::uint32_t> even_subset(ObjectiveRows front, std::size_t count);

}  // namespace memeplex
