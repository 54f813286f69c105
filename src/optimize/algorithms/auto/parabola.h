#pragma once

#include "base/archive.h"

namespace memeplex::portfolio {

// A point of a function of one variable.
struct Knot {
  double t = 0;
  double y = 0;

  void serialize(Archive& archive) { archive(t, y); }
};

// y + slope (t - at.t) + curvature (t - at.t)^2.
struct Parabola {
  static Parabola through(Knot left, Knot middle, Knot right) {
    const double before = (middle.y - left.y) / (middle.t - left.t);
    const double after = (right.y - middle.y) / (right.t - middle.t);
    const double second = (after - before) / (right.t - left.t);
    return {middle, before + second * (middle.t - left.t), second};
  }
  static Parabola with_slope(Knot first, double first_slope, Knot other) {
    const double run = other.t - first.t;
    return {first, first_slope, ((other.y - first.y) / run - first_slope) / run};
  }

  double operator()(double t) const { return at.y + (slope + curvature * (t - at.t)) * (t - at.t); }
  double vertex() const { return at.t - slope / (2 * curvature); }

  Knot at;
  double slope, curvature;
};

}  // namespace memeplex::portfolio
