#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace memeplex {

// How far below and above a prediction the measured value lay, in one held-out row of ten each.
// Errors differ between tight and porous rock, so that is kept at a few levels of the prediction.
struct PredictionInterval {
  // Rows of one group, such as a well, err together.
  static PredictionInterval calibrate(std::span<const double> predicted,
                                      std::span<const double> measured,
                                      std::span<const std::uint32_t> groups);

  bool empty() const { return levels.empty(); }
  double p10(double predicted) const;
  double p90(double predicted) const;

  std::vector<double> levels, below, above;
};

}  // namespace memeplex
