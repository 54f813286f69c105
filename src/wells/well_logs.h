#pragma once

#include <cstdint>
#include <set>

#include "wells/core_plugs.h"
#include "wells/log_filters.h"

namespace memeplex {

// The whole logs that a set of rows lie in, for inputs from the beds above and below.
struct WellLogs {
  struct Interval {
    Sampling sampling() const;

    std::vector<double> depths;             // rising, with any NaN at their end
    double step = 0;                        // the usual one between them
    std::vector<std::vector<double>> logs;  // by variable; empty where the well lacks one
    std::vector<LogPosition> positions;     // of its rows
    std::vector<std::uint32_t> rows;
    double widest_step = 0;  // of a well whose runs differ in it
  };

  // Of most wells; 0 if there are no depths.
  double usual_step() const;
  // The windows that reach this many usual steps up, and as many down.
  std::vector<Window> windows(const std::vector<std::size_t>& steps) const;
  // The window that reaches this many both ways, as a contrast.
  Window contrast(std::size_t steps) const;
  // For each row, the mean of a log over a window, which ends early at a null or a gap in depth
  // unless it is a contrast.
  std::vector<double> means(std::size_t variable, Window window) const;

  std::size_t rows = 0;
  std::vector<Interval> wells;
  std::set<std::size_t> classes;  // the variables that are never interpolated
};

}  // namespace memeplex
