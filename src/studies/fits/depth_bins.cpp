#include "studies/fits/depth_bins.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "stats/quantiles.h"

namespace memeplex {
namespace {

// Nine in ten are no longer, which suits uneven plugs as well as a log.
double long_step_of(std::span<const double> depths) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < depths.size(); ++i) {
    if (depths[i] > depths[i - 1]) steps.push_back(depths[i] - depths[i - 1]);
  }
  return steps.empty() ? 0 : lower_quantile(std::move(steps), 0.9);
}

std::pair<double, double> twice(double value) { return {value, value}; }

}  // namespace

DepthBins::DepthBins(std::span<const double> depths, double widest_step) {
  while (!depths.empty() && !std::isfinite(depths.back())) depths = depths.first(depths.size() - 1);
  const double height = depths.size() > 2 * kBins ? (depths.back() - depths.front()) / kBins : 0;
  const double step = std::max(long_step_of(depths), widest_step);
  for (std::size_t first = 0, end = 1; first < depths.size(); first = end++) {
    const double skipped = first == 0 ? 0 : depths[first] - depths[first - 1];
    if (skipped > std::max(1.75 * step, height)) {
      const double edge = std::min(step, skipped / 3);
      bins_.push_back({first, first});
      depths_.insert(depths_.end(), {depths[first - 1] + edge, depths[first] - edge});
    }
    while (end < depths.size() && depths[end] - depths[first] <= height) ++end;
    bins_.push_back({first, end});
    depths_.push_back(depths[first]);
    if (end - first > 1) depths_.push_back(depths[end - 1]);
  }
}

template <class Pick>
std::vector<double> DepthBins::reduced(std::span<const double> values, Pick pick) const {
  std::vector<double> thinned;
  std::vector<double> own;
  for (std::size_t b = 0; !values.empty() && b < bins_.size(); ++b) {
    const std::span<const double> samples =
        values.subspan(bins_[b].first, bins_[b].end - bins_[b].first);
    own.assign(samples.begin(), samples.end());
    drop_missing(own);
    const std::pair<double, double> picked = own.empty() ? twice(NAN) : pick(own);
    thinned.push_back(picked.first);
    if (samples.size() != 1) thinned.push_back(picked.second);
  }
  return thinned;
}

std::vector<double> DepthBins::extremes(std::span<const double> values) const {
  return reduced(values, [](const std::vector<double>& own) {
    const auto [low, high] = std::minmax_element(own.begin(), own.end());
    return std::pair(*std::min(low, high), *std::max(low, high));
  });
}

std::vector<double> DepthBins::least(std::span<const double> values) const {
  return reduced(values,
                 [](const std::vector<double>& own) { return twice(std::ranges::min(own)); });
}

std::vector<double> DepthBins::greatest(std::span<const double> values) const {
  return reduced(values,
                 [](const std::vector<double>& own) { return twice(std::ranges::max(own)); });
}

std::vector<double> DepthBins::means(std::span<const double> values) const {
  return reduced(values, [](const std::vector<double>& own) {
    return twice(std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(own.size()));
  });
}

std::vector<double> DepthBins::commonest(std::span<const double> values) const {
  return reduced(values, [](std::vector<double>& own) {
    std::ranges::sort(own);
    double best = NAN;
    std::ptrdiff_t most = 0;
    for (auto first = own.begin(); first != own.end();) {
      const auto end = std::upper_bound(first, own.end(), *first);
      if (end - first > most) {
        most = end - first;
        best = *first;
      }
      first = end;
    }
    return twice(best);
  });
}

}  // namespace memeplex
