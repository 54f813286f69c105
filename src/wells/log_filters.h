#pragma once

#include <span>
#include <vector>

#include "wells/window.h"

// Running statistics along one log. Each gives a value for every sample, and a null for a null.

namespace memeplex {

struct Sampling {
  std::span<const double> depths;  // rising, with any NaN at their end
  double gap;                      // a longer step than this is a gap
};

// The window ends early at a null or a gap, unless it is a contrast.
std::vector<double> running_means(std::span<const double> log, Sampling sampling, Window window);

// Over `reach` each way, ending early likewise.
std::vector<double> running_medians(std::span<const double> log, Sampling sampling, double reach);

// For a log's level, such as its clean line, which belongs to its tool and not to a bed. The window
// spans nulls and gaps. It is sampled, and the quantile is interpolated between a few places.
std::vector<double> running_levels(std::span<const double> log, Sampling sampling, double reach,
                                   double share);

// Whether rows in this order wander up and down as a log does. A shuffled or sorted column does
// not, nor does one of a table that is sorted by something else.
bool wanders_like_a_log(std::span<const double> column);

}  // namespace memeplex
