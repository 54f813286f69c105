#pragma once

#include "render/composite_log.h"
#include "wells/wells.h"
#include "wells/zones.h"

namespace memeplex {

// What the composite log of a well shows, whether it comes from a study or from `predict`. Values
// are in their own units, never logarithms, and a class is the place of its label.

inline constexpr std::size_t kMostDrawnInputs = 16;

// NaN is a gap.
struct DepthCurve {
  std::vector<double> depths, values;
};

struct InputPicture {
  Variable variable;
  DepthCurve trace;
};

struct TargetPicture {
  // Leaves only what a picture can show of `predicted`, of what shares its depths, and of
  // `measured`.
  void thin(double widest_step = 0);

  Variable variable;
  DepthCurve predicted;
  std::vector<double> p10, p90;                    // at the same depths, or empty
  std::vector<std::vector<double>> probabilities;  // likewise, of each class
  DepthCurve measured;
  DepthCurve unusual, lacking;  // 1 where an input is so
  std::string unusual_means;
};

struct WellPicture {
  std::string well, subtitle, depth_unit;
  std::vector<Zone> zones;
  std::vector<InputPicture> inputs;
  std::vector<TargetPicture> targets;
};

// The places of the variables that get a curve: numbers, and of too many the raw logs first.
std::vector<std::size_t> drawn_variables(std::span<const Variable> inputs);

// 1 where some of these traces, which share their depths, are missing, but not all.
DepthCurve lacking_in(const std::vector<DepthCurve>& inputs);

// The band and the line of a prediction, as figures have them.
std::vector<DataPoint> points_of(const DepthCurve& trace);
std::vector<DataPoint> band_of(const TargetPicture& target);

std::string depth_label(const std::string& unit);

// A figure for each, on the same scales.
std::vector<Figure> composite_logs(const std::vector<WellPicture>& wells);

}  // namespace memeplex
