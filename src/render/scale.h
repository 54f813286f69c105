#pragma once

#include "render/figure.h"

namespace memeplex {

struct Tick {
  double value;
  std::string label;  // none for a minor tick; 10^{-3} for a power
};

// The least of 1, 2, 5, 10 ... times a power of ten that is at least `rough`.
long double round_step(long double rough);

// The range and the ticks of an axis. A logarithmic one may hold 0 too, beyond a break.
class Scale {
 public:
  // There is room for about `most_ticks` labels.
  Scale(const Axis& axis, std::vector<double> values, double most_ticks);

  // From 0 to 1 along the axis; NaN for what is not finite.
  double place(double value) const;
  const std::vector<Tick>& ticks() const { return ticks_; }
  bool is_logarithmic() const { return logarithmic_; }
  // The break between 0 and the rest of a logarithmic axis, or NaN.
  double gap() const;
  // The commands that give gnuplot's axis 'x' or 'y' this scale.
  std::string gnuplot_commands(char axis) const;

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
