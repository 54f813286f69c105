#include "learning/model.h"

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
  std::vector<bool> lacking(rows);
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t row = 0; row < rows; ++row) {
      if (std::isnan(x[i][row])) lacking[row] = true;
      x[i][row] = input_ranges[i].scale(x[i][row]);
    }
  }
  std::vector<double> outputs = network_outputs(architecture(), weights, x, rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const double share = bounded ? std::clamp(outputs[row], 0.0, 1.0) : outputs[row];
    outputs[row] = lacking[row] ? NAN : target_range.unscale(share);
  }
  return outputs;
}

}  // namespace memeplex
