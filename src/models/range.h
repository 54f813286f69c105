#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace memeplex {

struct Range {
  static Range of(std::span<const double> values) {
    Range range{HUGE_VAL, -HUGE_VAL};
    for (const double value : values) {
      if (value < range.low) range.low = value;
      if (value > range.high) range.high = value;
    }
    return range;
  }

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

}  // namespace memeplex
