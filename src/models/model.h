#pragma once

#include <algorithm>
#include <cmath>

#include "models/ensemble/band.h"
#include "models/networks/network.h"
#include "wells/window.h"

namespace memeplex {

struct Range {
  static Range of(std::span<const double> values);

  // To [0, 1]; a range of one value maps to 0.
  double scale(double value) const { return high > low ? (value - low) / (high - low) : 0; }
  bool excludes(double value) const {
    const double slack = 1e-9 * (high - low);  // for a change of unit
    return value < low - slack || value > high + slack;
  }
  double unscale(double share) const { return low + share * (high - low); }
  double hold(double value) const { return std::clamp(value, low, high); }
  // By its width each way, since the next well may go further; but values that were never negative
  // stay so.
  Range widened() const {
    const double width = high - low;
    return {low >= 0 ? std::max(0.0, low - width) : low - width, high + width};
  }

  double low = 0;
  double high = 0;
};

// A fitted model of any kind: a network, or a linear one, between inputs and a target that are
// each scaled to [0, 1] by their range in training (Eq. 13 of the ISFLA paper).
struct Model {
  // Takes the ranges from `samples` and returns them scaled.
  Samples learn_scaling(Samples samples);
  // `x` holds the model's inputs. A row that lacks one gives NaN.
  std::vector<double> predict(Columns x, std::size_t rows) const;
  // A tenth of the measured values are expected below the first, and a tenth above the second.
  std::pair<double, double> band_at(double predicted) const;
  Window window(std::size_t input) const { return windows.empty() ? Window() : windows[input]; }
  Architecture architecture() const { return {inputs.size(), hidden}; }

  std::vector<std::size_t> inputs;  // among the study's variables
  std::vector<Range> input_ranges;
  Range target_range;
  bool bounded = false;  // whether predictions are held within that range
  std::vector<std::size_t> hidden;
  std::vector<double> weights;
  // An ensemble's. Its networks see each input held within its range.
  std::vector<double> trends;   // the slopes along which it goes on beyond, for its first inputs
  std::vector<double> slopes;   // of the straight path
  std::vector<Window> windows;  // over which each input is averaged
  PredictionInterval band;
  Range limits;  // of its predictions, in place of the target's range
};

}  // namespace memeplex
