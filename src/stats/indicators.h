#pragma once

#include "stats/pareto.h"

// How good a set of points is as a front.

namespace memeplex {

struct Hypervolume {
  double volume = 0;
  double standard_error = 0;
  bool is_estimate = false;
};

inline constexpr std::size_t kHypervolumeSamples = 100'000;

// The volume that the points dominate, up to the reference point. It is exact for up to three
// objectives, and beyond as long as that takes no more than a fixed number of steps. Else it is
// estimated.
Hypervolume hypervolume(ObjectiveRows points, std::span<const double> reference);
// From a uniform sample, which is the same in every call.
Hypervolume sampled_hypervolume(ObjectiveRows points, std::span<const double> reference);

// The mean, over a reference front, of the distance to the nearest of the points. IGD+ (Ishibuchi
// et al. 2015) counts only the objectives in which that point is worse.
struct InvertedDistances {
  double igd, igd_plus;
};
InvertedDistances inverted_distances(ObjectiveRows points, ObjectiveRows front);

}  // namespace memeplex
