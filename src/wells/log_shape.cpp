#include "wells/log_shape.h"

#include <cmath>

#include "base/hash.h"

namespace memeplex {

std::vector<Peak> find_peaks(std::span<const double> log, std::size_t followers) {
  constexpr std::uint32_t kReach = 3;
  std::vector<Peak> peaks;
  for (std::uint32_t row = kReach; row + kReach < log.size(); ++row) {
    std::uint32_t step = 1;
    while (step <= kReach && log[row] > log[row - step] && log[row] >= log[row + step]) ++step;
    if (step > kReach) peaks.push_back({row, 0});
  }
  if (peaks.size() <= followers) return {};
  for (std::size_t p = 0; p + followers < peaks.size(); ++p) {
    Key key(followers);
    for (std::size_t next = p + 1; next <= p + followers; ++next)
      key = key.with(std::uint64_t{peaks[next].row - peaks[p].row});
    peaks[p].key = key.value();
  }
  peaks.resize(peaks.size() - followers);
  return peaks;
}

void ShapeMatch::add(double one, double other) {
  if (std::isnan(one) || std::isnan(other)) return;
  if (samples_++ > 0 && one != one_ && other != other_) {
    const int direction = one > one_ ? 1 : -1;
    if ((one > one_) == (other > other_)) {
      ++together_;
      if (direction == -direction_) ++turns_;
      direction_ = direction;
    } else {
      ++opposite_;
    }
  }
  one_ = one;
  other_ = other;
}

}  // namespace memeplex
