#pragma once

#include "render/composite_log.h"
#include "wells/wells.h"

namespace memeplex {

// The tracks, scales and colours in which petrophysicists expect each curve.

// A curve's values in all the wells that are drawn.
struct PooledCurve {
  Variable variable;
  std::vector<double> values;
  std::vector<double> measured;  // of a target, whose `values` are predictions
};

// The layers of each track from the left, without their data.
std::vector<std::vector<TrackLayer>> input_tracks(const std::vector<PooledCurve>& inputs);

TrackScale scale_of_target(const PooledCurve& target);

std::vector<std::string> class_colours(const std::vector<std::string>& classes);

}  // namespace memeplex
