#include "models/samples.h"

#include <algorithm>

#include "simd/ranking.h"

namespace memeplex {

Samples Scaling::learn(Samples samples) {
  const auto scale_all = [](std::vector<double>& values) {
    const Range range = Range::of(values);
    for (double& value : values) value = range.scale(value);
    return range;
  };
  for (std::vector<double>& column : samples.x) inputs.push_back(scale_all(column));
  target = scale_all(samples.y);
  return samples;
}

Samples centred(Samples scaled) {
  for (std::vector<double>& column : scaled.x) {
    for (double& value : column) value = 2 * value - 1;
  }
  for (double& value : scaled.y) value = 2 * value - 1;
  return scaled;
}

Samples take_rows(const Samples& samples, const RowList& rows) {
  Samples part{{}, pick_rows(samples.y, rows)};
  for (const std::vector<double>& column : samples.x) part.x.push_back(pick_rows(column, rows));
  return part;
}

std::pair<Samples, Samples> split_samples(const Samples& samples, double first_share, Key key) {
  const std::vector<std::uint32_t> order = shuffled(samples.rows(), key);
  // A lone row serves on both sides.
  const auto first = static_cast<std::ptrdiff_t>(first_share * static_cast<double>(order.size()));
  return {take_rows(samples, {order.begin(), order.begin() + std::max<std::ptrdiff_t>(1, first)}),
          take_rows(samples, {order.begin() + first, order.end()})};
}

double mean_square_between(const std::vector<double>& predicted,
                           const std::vector<double>& measured) {
  double squares = 0;
  for (std::size_t row = 0; row < measured.size(); ++row)
    squares += (predicted[row] - measured[row]) * (predicted[row] - measured[row]);
  return squares / static_cast<double>(measured.size());
}

}  // namespace memeplex
