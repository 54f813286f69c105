#include "wells/resampling.h"

#include <algorithm>
#include <cmath>

namespace memeplex {
namespace {

std::span<const double> known_depths(std::span<const double> depths) {
  return {depths.begin(),
          std::ranges::partition_point(depths, [](double depth) { return !std::isnan(depth); })};
}

bool is_evenly_spaced(DepthGrid grid) {
  std::size_t even = 1;
  for (std::size_t i = 1; i < grid.depths.size(); ++i)
    even += std::abs(grid.depths[i] - grid.depths[i - 1] - grid.step) <= 0.1 * grid.step ? 1 : 0;
  return 5 * even >= 4 * grid.depths.size();
}

}  // namespace

std::vector<std::optional<LogPosition>> positions_in(DepthGrid grid,
                                                     std::span<const double> depths) {
  const std::span<const double> from = known_depths(grid.depths);
  // Files round the same depth to as few as two decimals.
  const double slack = std::min(0.04 * grid.step, 0.0051) + 1e-9;
  std::vector<std::optional<LogPosition>> positions(depths.size());
  for (std::size_t row = 0, below = 0; row < depths.size() && !std::isnan(depths[row]); ++row) {
    const double depth = depths[row];
    // A depth that is repeated in both keeps both of its rows.
    if (row > 0 && depth == depths[row - 1] && below + 1 < from.size() && from[below + 1] == depth)
      ++below;
    while (below < from.size() && from[below] < depth) ++below;
    const double up = below > 0 ? depth - from[below - 1] : HUGE_VAL;
    const double down = below < from.size() ? from[below] - depth : HUGE_VAL;
    if (std::min(up, down) <= slack) {
      positions[row] = LogPosition{up < down ? below - 1 : below, 0};
    } else if (up + down <= 1.5 * grid.step) {
      positions[row] = LogPosition{below - 1, up / (up + down)};
    }
  }
  return positions;
}

std::vector<double> resample(std::span<const double> values, DepthGrid from, DepthGrid to,
                             CurveNature nature) {
  const bool are_points =
      nature != CurveNature::kRawLog && from.step > 1.5 * to.step && !is_evenly_spaced(from);
  std::vector<double> resampled(to.depths.size(), NAN);
  const auto positions = positions_in(from, to.depths);
  for (std::size_t row = 0; row < positions.size(); ++row) {
    if (!positions[row] || (are_points && positions[row]->share != 0)) continue;
    resampled[row] = (nature == CurveNature::kClass ? positions[row]->nearest() : *positions[row])
                         .value_in(values);
  }
  if (nature == CurveNature::kRawLog) return resampled;

  const auto is_linked = [&](std::size_t upper) {
    return upper + 1 < values.size() && !std::isnan(values[upper] + values[upper + 1]) &&
           from.depths[upper + 1] - from.depths[upper] <= 1.5 * from.step;
  };
  const auto rows = positions_in(to, from.depths);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!rows[i] || (!are_points && (is_linked(i) || (i > 0 && is_linked(i - 1))))) continue;
    double& nearest = resampled[rows[i]->nearest().above];
    if (std::isnan(nearest)) nearest = values[i];
  }
  return resampled;
}

}  // namespace memeplex
