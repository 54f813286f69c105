#include "stats/calibration.h"

#include <algorithm>
#include <cmath>

#include "simd/elementary.h"

namespace memeplex {

void Calibration::add(double of_measured, double of_predicted, bool is_right) {
  Bin& bin = bins[std::min(kBins - 1, static_cast<std::size_t>(of_predicted * kBins))];
  bin.rows += 1;
  bin.right += is_right ? 1 : 0;
  bin.probability_sum += of_predicted;
  loss_sum -= portable_log(std::max(of_measured, kLeastProbability));
}

double Calibration::rows() const {
  double sum = 0;
  for (const Bin& bin : bins) sum += bin.rows;
  return sum;
}

double Calibration::error() const {
  double gaps = 0;
  for (const Bin& bin : bins) gaps += std::abs(bin.right - bin.probability_sum);
  return gaps / rows();
}

}  // namespace memeplex
