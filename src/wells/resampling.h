#pragma once

#include "wells/core_plugs.h"

namespace memeplex {

// Depths that rise, with any NaN at their end. Rows over one and a half steps apart have a gap
// between them.
struct DepthGrid {
  std::span<const double> depths;
  double step;
};

// Where each of the rising `depths` lies in the grid; nothing in a gap, or beyond its ends.
std::vector<std::optional<LogPosition>> positions_in(DepthGrid grid,
                                                     std::span<const double> depths);

enum class CurveNature {
  kRawLog,  // is interpolated
  kClass,   // takes the nearest sample
  kOther,   // is interpolated, but for point data such as plugs, which go to the nearest row
};

// No gap or null is bridged.
std::vector<double> resample(std::span<const double> values, DepthGrid from, DepthGrid to,
                             CurveNature nature);

}  // namespace memeplex
