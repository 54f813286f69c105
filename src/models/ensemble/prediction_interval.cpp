#include "models/ensemble/prediction_interval.h"

#include <algorithm>
#include <cmath>

#include "simd/ranking.h"
#include "stats/interpolation.h"
#include "stats/quantiles.h"
#include "wells/rows.h"

namespace memeplex {

namespace {

constexpr std::size_t kMostLevels = 5;
constexpr std::size_t kRowsPerLevel = 400;

// Sorts errors, and adds to `ranks` the share of the other groups' errors that lie below each.
void sort_errors(std::vector<double>& errors, const std::vector<std::uint32_t>& groups,
                 std::vector<double>& ranks) {
  const RowList order = ranked(errors);
  std::vector<double> sizes(std::ranges::max(groups) + 1);
  for (const std::uint32_t group : groups) sizes[group] += 1;
  std::vector<double> passed(sizes.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    const std::uint32_t group = groups[order[place]];
    const double others = static_cast<double>(order.size()) - sizes[group];
    ranks.push_back(others > 0 ? (static_cast<double>(place) - passed[group]) / others
                               : passed[group] / sizes[group]);
    passed[group] += 1;
  }
  errors = pick_rows(errors, order);
}

}  // namespace

// A new well errs in its own way, so the 10th and 90th percentiles of a few wells' errors hold too
// little of it. The percentiles are moved to those that would have held each group, left out in
// turn.
PredictionInterval PredictionInterval::calibrate(std::span<const double> predicted,
                                                 std::span<const double> measured,
                                                 std::span<const std::uint32_t> groups,
                                                 double caution) {
  const RowList order = ranked(predicted);
  PredictionInterval interval;
  std::vector<std::vector<double>> errors(
      std::clamp<std::size_t>(order.size() / kRowsPerLevel, 1, kMostLevels));
  std::vector<double> ranks;
  for (std::size_t level = 0; level < errors.size(); ++level) {
    const Block rows(order.size(), errors.size(), level);
    std::vector<std::uint32_t> own_groups;
    for (const std::uint32_t row : std::span(order).subspan(rows.first, rows.count)) {
      errors[level].push_back(measured[row] - predicted[row]);
      own_groups.push_back(groups[row]);
    }
    sort_errors(errors[level], own_groups, ranks);
    interval.levels.push_back(predicted[order[rows.first + rows.count / 2]]);
  }
  sort_numbers(ranks);
  // Short of the extremes, which are single spikes.
  const double low = std::lerp(0.1, std::clamp(quantile_of_sorted(ranks, 0.1), 0.01, 0.1), caution);
  const double high =
      std::lerp(0.9, std::clamp(quantile_of_sorted(ranks, 0.9), 0.9, 0.99), caution);
  for (const std::vector<double>& sorted : errors) {
    interval.below.push_back(std::max(0.0, -quantile_of_sorted(sorted, low)));
    interval.above.push_back(std::max(0.0, quantile_of_sorted(sorted, high)));
  }
  return interval;
}

double PredictionInterval::p10(double predicted, double width) const {
  return predicted - width * interpolate(levels, below, predicted);
}
double PredictionInterval::p90(double predicted, double width) const {
  return predicted + width * interpolate(levels, above, predicted);
}

}  // namespace memeplex
