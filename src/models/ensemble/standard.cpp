#include "models/ensemble/standard.h"

#include "models/dataset_check.h"
#include "stats/quantiles.h"
#include "stats/summary.h"

namespace memeplex {

Range fenced_range(std::vector<double> values) {
  sort_numbers(values);
  const std::size_t tail = values.size() / 100 + 1;
  const double low = values[std::min(tail, values.size() - 1)];
  const double high = values[values.size() - 1 - std::min(tail, values.size() - 1)];
  if (!(high > low)) return {values.front(), values.back()};
  return {std::max(values.front(), low - (high - low)),
          std::min(values.back(), high + (high - low))};
}

Range plausible_limits(const std::vector<double>& target) {
  const Range seen = Range::of(target);
  const auto is_limit = [&](double end) {
    return std::ranges::count(target, end) > 2 + std::ssize(target) / 50;
  };
  const Range wide = seen.widened();
  return {is_limit(seen.low) ? seen.low : wide.low, is_limit(seen.high) ? seen.high : wide.high};
}

Standard::Standard(std::vector<double>& values, Range range) {
  for (double& value : values) value = std::clamp(range.scale(value), 0.0, 1.0);
  const Summary s = summarize(values);
  mean = s.mean;
  deviation = s.deviation > 0 ? s.deviation : 1;
  for (double& value : values) value = (value - mean) / deviation;
}

std::vector<double> trust_in_rows(const Dataset& dataset, const RowList& rows,
                                  const std::vector<std::size_t>& inputs) {
  constexpr double kTrustedMisfit = 2;
  std::vector<double> by_well(dataset.wells.size(), 1);
  for (const Misfit& misfit : check_wells(dataset, rows, inputs)) {
    if (misfit.curve < dataset.variables.size() || misfit.ratio < kTrustedMisfit) continue;
    const double precision = kTrustedMisfit * kTrustedMisfit / (misfit.ratio * misfit.ratio);
    by_well[misfit.well] = precision * precision;
  }
  return pick_rows(by_well, pick_rows(dataset.well, rows));
}

void favour_strong_slopes(BypassNetwork& linear, Samples samples) {
  samples.x.resize(linear.slopes.size());
  linear.bias = 0;
  const std::vector<double> before = linear.predict(samples.x, samples.rows());
  for (double& slope : linear.slopes) slope *= slope * slope;
  const std::vector<double> after = linear.predict(samples.x, samples.rows());
  const double scale = std::inner_product(after.begin(), after.end(), before.begin(), 0.0) /
                       std::inner_product(after.begin(), after.end(), after.begin(), 1e-60);
  for (double& slope : linear.slopes) slope *= std::max(0.0, scale);
}

}  // namespace memeplex
