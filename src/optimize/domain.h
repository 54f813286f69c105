#pragma once

#include <optional>
#include <span>
#include <vector>

namespace memeplex {

// An objective gives a row of these for each point: first each g, which must be 0 or less, and then
// each h, which must be within the tolerance of 0.
struct Constraints {
  std::size_t count() const { return inequalities + equalities; }
  // By how much constraint k is missed. One that is NaN is missed infinitely.
  double excess(std::size_t k, double value) const;
  double violation(std::span<const double> row) const;
  // What an optimiser is told under a fixed penalty.
  double penalized(double value, std::span<const double> row) const;

  std::size_t inequalities = 0;
  std::size_t equalities = 0;
  double tolerance = 1e-4;
  // Whether one of them can only be tested by an evaluation, which calls for Newton's repair.
  bool needs_evaluation = false;
  // In place of the feasibility rules: the weight and the power of each excess.
  std::optional<double> penalty;
  double penalty_power = 1;
};

// What an optimiser may know of a problem beside its box.
struct Domain {
  bool is_integer(std::size_t coordinate) const {
    return !integers.empty() && integers[coordinate];
  }

  // Empty, or a point that is NaN in the coordinates that have no start.
  std::vector<double> start;
  // Empty, or for each coordinate whether only its nearest whole number counts. The box of such a
  // coordinate reaches a half beyond its first and last.
  std::vector<bool> integers;
  Constraints constraints;
  bool leads = true;  // false on the islands after the first
};

}  // namespace memeplex
