#pragma once

#include "models/networks/network.h"

namespace memeplex {

// How ill one curve of one well fits that well's other curves.
struct Misfit {
  std::size_t well, curve;
  // The root mean square of the curve less its linear estimate from the others, as the other wells
  // have that estimate; in multiples of the median well's.
  double ratio;
  double shift;   // the mean of that difference, in the curve's unit
  bool at_fault;  // one curve of a well at most
};

// Checks every curve of every well; nothing if there are too few wells to tell which is odd. Wells
// count from 0, and the last curve is the target.
std::vector<Misfit> check_wells(const Columns& curves, const std::vector<std::uint32_t>& wells);

}  // namespace memeplex
