#pragma once

#include <algorithm>
#include <cmath>

// The feasibility rules (Deb 2000) as one number, so that every optimiser, migration and trace
// compares points of a constrained problem as it does bare values. From best to worst:
//
//   feasible points, by value                    the value itself
//   infeasible points, by violation              2^700 times the violation
//   points that got no value, by violation       2^910 times the violation that is known
//   failed evaluations                           infinity
//
// The last but one are those that a constraint on the variables kept from the objective. They would
// otherwise draw the search to where the outputs' constraints are never tested.

namespace memeplex {

inline double merit_of(double value, double violation) {
  const double held = std::clamp(violation, 0x1p-100, 0x1p100);
  if (std::isfinite(value))
    return violation > 0 ? 0x1p700 * held : std::clamp(value, -0x1p500, 0x1p500);
  return violation > 0 && std::isfinite(violation) ? 0x1p910 * held : HUGE_VAL;
}

inline bool is_feasible(double merit) { return merit <= 0x1p500; }

inline bool was_evaluated(double merit) { return merit <= 0x1p800; }

inline double violation_in(double merit) {
  return is_feasible(merit) ? 0 : merit * (was_evaluated(merit) ? 0x1p-700 : 0x1p-910);
}

// What a better point gains: the fall in the violation, or between feasible points in the value.
inline double merit_gain(double before, double after) {
  return is_feasible(before) ? before - after
                             : std::abs(violation_in(before) - violation_in(after));
}

}  // namespace memeplex
