#include "wells/core_plugs.h"

#include <algorithm>
#include <cmath>

#include "stats/quantiles.h"

namespace memeplex {

std::vector<Plug> average_plugs(std::vector<Plug> plugs) {
  std::ranges::stable_sort(plugs, {}, &Plug::depth);
  std::vector<Plug> averaged;
  for (std::size_t first = 0, end = 0; first < plugs.size(); first = end) {
    double sum = 0;
    for (; end < plugs.size() && plugs[end].depth == plugs[first].depth; ++end)
      sum += plugs[end].value;
    averaged.push_back({plugs[first].depth, sum / static_cast<double>(end - first)});
  }
  return averaged;
}

double usual_step_of(std::span<const double> depths) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < depths.size(); ++i) {
    if (depths[i] > depths[i - 1]) steps.push_back(depths[i] - depths[i - 1]);
  }
  return steps.empty() ? 0 : lower_quantile(std::move(steps), 0.5);
}

DepthMatcher::DepthMatcher(std::span<const double> depths, std::optional<double> tolerance)
    : depths_(depths.begin(),
              std::ranges::find_if(depths, [](double depth) { return std::isnan(depth); })),
      step_(usual_step_of(depths_)),
      tolerance_(tolerance.value_or(step_)) {}

std::optional<LogPosition> DepthMatcher::locate(double depth) const {
  if (depths_.empty()) return std::nullopt;
  // A change of unit leaves depths that should be equal a little apart.
  const double slack = 1e-4 * step_ + 1e-9;
  const std::size_t below = std::ranges::lower_bound(depths_, depth) - depths_.begin();
  const double up = below > 0 ? depth - depths_[below - 1] : HUGE_VAL;
  const double down = below < depths_.size() ? depths_[below] - depth : HUGE_VAL;
  const double nearest = std::min(up, down);
  if (nearest > tolerance_ + slack) return std::nullopt;
  if (nearest <= slack || up + down > 1.5 * std::max(step_, tolerance_))
    return LogPosition{up < down ? below - 1 : below, 0};
  return LogPosition{below - 1, up / (up + down)};
}

}  // namespace memeplex
