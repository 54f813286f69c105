#pragma once

#include <span>
#include <string>

#include "base/setting.h"
#include "simd/points.h"

namespace memeplex {

// A problem's variables. An optimiser sees only their box of real numbers; what a point of that box
// means to the user is decided here, and nowhere else.
class Space {
 public:
  Space() = default;
  Space(std::size_t dimension, double low, double high) : box_(dimension, low, high) {}
  // From [low, high], or from one such pair for each coordinate.
  Space(const Setting& bounds, std::size_t dimension);

  const Box& box() const { return box_; }
  std::size_t dimension() const { return box_.dimension; }

  // The variables' values in order, with all their digits.
  std::string text_of(std::span<const double> point) const;

 private:
  Box box_;
};

}  // namespace memeplex
