#pragma once

#include "render/figure.h"

namespace memeplex {

struct Tick {
  double place;
  std::string label;  // none for a minor tick; 10^{-3} for a power
};

// Where values lie along an axis, from 0 to 1. gnuplot's own scales cannot hold 0 on a logarithmic
// axis, nor the 600 decades that a run may pass through.
class Scale {
 public:
  // There is room for about `most_ticks` labels.
  Scale(const Axis& axis, std::vector<double> values, double most_ticks);

  // NaN for what is not finite.
  double place(double value) const;
  const std::vector<Tick>& ticks() const { return ticks_; }
  bool is_logarithmic() const { return logarithmic_; }
  // The break between 0 and the rest of a logarithmic axis, or NaN.
  double gap() const;

 private:
  void span_decades(double least, double greatest, double most_ticks);
  void span_evenly(double least, double greatest, double most_ticks, bool whole);

  bool reversed_;
  bool logarithmic_ = false;
  bool has_zero_ = false;
  long double low_ = 0;  // a double cannot hold every difference of two doubles
  long double high_ = 1;
  std::vector<Tick> ticks_;
};

}  // namespace memeplex
