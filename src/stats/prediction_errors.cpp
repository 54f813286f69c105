#include "stats/prediction_errors.h"

#include <algorithm>

namespace memeplex {

void Errors::add(double measured, double predicted) {
  const double error = predicted - measured;
  if (std::isnan(error)) return;
  const double share = measured == 0 ? 0 : -error / measured;
  add({1, error, std::abs(error), error * error, measured, 0, error * measured,
       measured == 0 ? 1.0 : 0.0, share, std::abs(share)});
}

// The mean and the spread are pooled as Chan, Golub and LeVeque give it.
void Errors::add(const Errors& more) {
  if (more.count == 0) return;
  const double gap = more.mean - mean;
  const double share = more.count / (count + more.count);
  spread += more.spread + gap * gap * count * share;
  mean += gap * share;
  count += more.count;
  sum += more.sum;
  absolute += more.absolute;
  squares += more.squares;
  cross += more.cross;
  zeros += more.zeros;
  relative += more.relative;
  absolute_relative += more.absolute_relative;
}

double Errors::deviation() const {
  return count > 1 ? std::sqrt(std::max(0.0, squares - sum * sum / count) / (count - 1)) : NAN;
}

// Its Eq. 6 divides by the predictions' sum of squares about the measured mean.
double Errors::r2_about_predictions() const {
  const double about_mean = squares + spread + 2 * (cross - mean * sum);
  return about_mean > 1e-12 * spread ? 1 - squares / about_mean : NAN;
}

}  // namespace memeplex
