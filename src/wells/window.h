#pragma once

namespace memeplex {

// The depths around a row, by their distances from it. The default is the row alone.
struct Window {
  bool is_point() const { return above == 0 && below == 0; }
  bool operator==(const Window&) const = default;

  double above = 0;
  double below = 0;
  bool contrast = false;  // gives the row less the mean, which takes out a shift of the whole log
};

}  // namespace memeplex
