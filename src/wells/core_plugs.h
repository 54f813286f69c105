#pragma once

#include <optional>
#include <span>
#include <vector>

namespace memeplex {

struct Plug {
  double depth;
  double value;
};

// In order of depth, with plugs at one depth averaged.
std::vector<Plug> average_plugs(std::vector<Plug> plugs);

// Where a depth lies among a log's samples.
struct LogPosition {
  // A null on either side gives a null.
  double value_in(std::span<const double> log) const {
    return share == 0 ? log[above] : log[above] + share * (log[above + 1] - log[above]);
  }

  LogPosition nearest() const { return {above + (share > 0.5 ? 1 : 0), 0}; }

  std::size_t above;
  double share;  // of the way to the next sample
};

// The median distance between rising depths; 0 if there is none.
double usual_step_of(std::span<const double> depths);

// Finds plugs in a log whose depths rise, with any NaN at their end.
class DepthMatcher {
 public:
  // The default tolerance is the log's usual step.
  DepthMatcher(std::span<const double> depths, std::optional<double> tolerance);

  // Between two samples, or at the nearer one beside a gap. Nothing if none is within tolerance.
  std::optional<LogPosition> locate(double depth) const;

 private:
  std::span<const double> depths_;
  double step_;
  double tolerance_;
};

}  // namespace memeplex
