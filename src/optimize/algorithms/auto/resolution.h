#pragma once

#include <span>

#include "base/archive.h"

namespace memeplex::portfolio {

// How finely the objective's values are given. A simulator prints a few digits, or computes in
// single precision, and differences that are too short would see only its rounding.
class Resolution {
 public:
  void see(std::span<const double> values);
  // The most significant digits that a value has had; all of a double's until one has been seen.
  int digits() const { return digits_ == 0 ? kAllDigits : digits_; }
  // The rounding as a share of a value, or 0 if it is only that of a double.
  double share() const;
  // A unit in the last place of such a value, whether its digits or its decimals are fixed; or 0.
  double quantum(double value) const;

  void serialize(Archive& archive);

 private:
  static constexpr int kAllDigits = 15;
  static constexpr int kMostPlace = 400;

  int digits_ = 0;
  int last_place_ = kMostPlace;  // the least power of ten that a digit has stood for
};

}  // namespace memeplex::portfolio
