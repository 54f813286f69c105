#include "models/model.h"

#include <algorithm>

namespace memeplex {

Range Range::of(std::span<const double> values) {
  Range range{HUGE_VAL, -HUGE_VAL};
  for (const double value : values) {
    if (value < range.low) range.low = value;
    if (value > range.high) range.high = value;
  }
  return range;
}

Samples Model::learn_scaling(Samples samples) {
  const auto scale_all = [](std::vector<double>& values) {
    const Range range = Range::of(values);
    for (double& value : values) value = range.scale(value);
    return range;
  };
  for (std::vector<double>& column : samples.x) input_ranges.push_back(scale_all(column));
  target_range = scale_all(samples.y);
  return samples;
}

std::vector<double> Model::predict(Columns x, std::size_t rows) const {
  // What the inputs beyond their ranges add; NaN where one is missing.
  std::vector<double> beyond(rows);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double trend = i < trends.size() ? trends[i] : 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const double share = input_ranges[i].scale(x[i][row]);
      const double held = slopes.empty() ? share : std::clamp(share, 0.0, 1.0);
      beyond[row] += std::isnan(x[i][row]) ? NAN : trend * std::clamp(share - held, -1.0, 1.0);
      x[i][row] = held;
    }
  }
  std::vector<double> outputs = network_outputs(architecture(), weights, x, rows, slopes);
  const Range bounds = !slopes.empty() ? limits
                       : bounded       ? target_range
                                       : Range{-HUGE_VAL, HUGE_VAL};
  for (std::size_t row = 0; row < rows; ++row)
    outputs[row] =
        std::clamp(target_range.unscale(outputs[row] + beyond[row]), bounds.low, bounds.high);
  return outputs;
}

std::pair<double, double> Model::band_at(double predicted) const {
  if (band.empty() || std::isnan(predicted)) return {NAN, NAN};
  // Half of any step beyond what was ever measured is in doubt too.
  const double rounding = 1e-6 * (target_range.high - target_range.low);
  const double doubt =
      rounding +
      std::abs(predicted - std::clamp(predicted, target_range.low, target_range.high)) / 2;
  return {std::max(band.p10(predicted) - doubt, limits.low),
          std::min(band.p90(predicted) + doubt, limits.high)};
}

}  // namespace memeplex
