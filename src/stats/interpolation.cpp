#include "stats/interpolation.h"

#include <algorithm>

namespace memeplex {

double interpolate(std::span<const double> xs, std::span<const double> ys, double x) {
  const std::size_t above = std::ranges::upper_bound(xs, x) - xs.begin();
  if (above == 0 || above == xs.size()) return ys[above == 0 ? 0 : above - 1];
  return ys[above - 1] +
         (x - xs[above - 1]) / (xs[above] - xs[above - 1]) * (ys[above] - ys[above - 1]);
}

}  // namespace memeplex
