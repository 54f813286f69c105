#include "models/selection/grey.h"

#include <algorithm>
#include <numeric>

namespace memeplex {

std::vector<double> grey_grades(const Samples& samples, double resolution, bool either_sign) {
  Samples scaled = Scaling().learn(samples);
  const std::vector<double>& y = scaled.y;
  const auto rows = static_cast<double>(y.size());
  const double mean = mean_of(y);
  double least = HUGE_VAL;
  double greatest = 0;
  for (std::vector<double>& gaps : scaled.x) {
    double covariance = 0;
    for (std::size_t k = 0; k < y.size(); ++k) covariance += gaps[k] * (y[k] - mean);
    const bool turned = either_sign && covariance < 0;
    for (std::size_t k = 0; k < y.size(); ++k) {
      gaps[k] = std::abs(y[k] - (turned ? 1 - gaps[k] : gaps[k]));
      least = std::min(least, gaps[k]);
      greatest = std::max(greatest, gaps[k]);
    }
  }
  std::vector<double> grades;
  for (const std::vector<double>& gaps : scaled.x) {
    double total = 0;
    for (const double gap : gaps)
      total += gap == least ? 1 : (least + resolution * greatest) / (gap + resolution * greatest);
    grades.push_back(total / rows);
  }
  return grades;
}

}  // namespace memeplex
