#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace memeplex {

// How far below and above a prediction the measured value lay, in one held-out row of ten each.
// Errors differ between tight and porous rock, so that is kept at a few levels of the prediction.
struct PredictionInterval {
  // Rows of one group, such as a well, err together. The interval is widened for a new group, by
  // the share `caution` of what would have held each of these.
  static PredictionInterval calibrate(std::span<const double> predicted,
                                      std::span<const double> measured,
                                      std::span<const std::uint32_t> groups, double caution = 1);

  bool empty() const { return levels.empty(); }
  double p10(double predicted, double width = 1) const;
  double p90(double predicted, double width = 1) const;

  std::vector<double> levels, below, above;
};

}  // namespace memeplex
