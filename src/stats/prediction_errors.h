#pragma once

#include <cmath>

namespace memeplex {

// Sums over predictions, from which their scores follow.
struct Errors {
  // A missing prediction is not counted.
  void add(double measured, double predicted);
  void add(const Errors& more);

  double mse() const { return squares / count; }
  double rmse() const { return std::sqrt(mse()); }
  double r2() const { return spread > 0 ? 1 - squares / spread : NAN; }
  // As Rajabi et al. 2021 have them. APD and AAPD leave out the rows whose measured value is 0.
  double deviation() const;
  double apd() const { return 100 * relative / (count - zeros); }
  double aapd() const { return 100 * absolute_relative / (count - zeros); }
  double r2_about_predictions() const;

  double count = 0;
  double sum = 0;  // of predicted less measured
  double absolute = 0;
  double squares = 0;
  double mean = 0;    // of the measured values
  double spread = 0;  // their sum of squares about it
  double cross = 0;   // of error times measured
  double zeros = 0;
  double relative = 0;  // of (measured - predicted) / measured
  double absolute_relative = 0;
};

}  // namespace memeplex
