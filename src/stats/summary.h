#pragma once

#include <cmath>
#include <vector>

namespace memeplex {

// NaN stands for what too few values leave undefined.
struct Summary {
  double mean = NAN;
  double deviation = NAN;  // of the sample, over n - 1
  double least = NAN;
  double median = NAN;
  double greatest = NAN;
};

Summary summarize(std::vector<double> values);

}  // namespace memeplex
