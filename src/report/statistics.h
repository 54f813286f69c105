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

// Sums over predictions, from which their scores follow.
struct Errors {
  // A missing prediction is not counted.
  void add(double measured, double predicted);
  void add(const Errors& more);

  double mse() const { return squares / count; }
  double rmse() const { return std::sqrt(mse()); }
  double r2() const { return spread > 0 ? 1 - squares / spread : NAN; }

  double count = 0;
  double sum = 0;  // of predicted less measured
  double absolute = 0;
  double squares = 0;
  double mean = 0;    // of the measured values
  double spread = 0;  // their sum of squares about it
};

}  // namespace memeplex
