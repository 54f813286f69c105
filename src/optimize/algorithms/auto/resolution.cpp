#include "optimize/algorithms/auto/resolution.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "simd/elementary.h"

namespace memeplex::portfolio {
namespace {

constexpr int kFloatDigits = 7;

// Of a number's shortest spelling.
struct Spelling {
  explicit Spelling(double value) {
    std::array<char, 32> text{};
    char* end =
        std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
    const char* e = std::find(text.begin(), end, 'e');
    std::from_chars(e + (e[1] == '+' ? 2 : 1), end, exponent);
    digits = std::max(1, static_cast<int>(e - text.begin()) - 1);
    if (std::abs(value) < 1e38 && static_cast<float>(value) == value)
      digits = std::min(digits, kFloatDigits);
  }

  int digits = 0;
  int exponent = 0;
};

}  // namespace

void Resolution::see(std::span<const double> values) {
  for (std::size_t i = 0; i < values.size() && digits_ < kAllDigits; ++i) {
    if (!std::isfinite(values[i]) || values[i] == 0) continue;
    const Spelling spelling(values[i]);
    digits_ = std::clamp(spelling.digits, digits_, kAllDigits);
    last_place_ = std::min(last_place_, spelling.exponent + 1 - spelling.digits);
  }
}

double Resolution::quantum(double value) const {
  if (digits() == kAllDigits || !std::isfinite(value)) return 0;
  const int place = value == 0 ? last_place_ : Spelling(value).exponent + 1 - digits_;
  return portable_pow(10, std::max(place, last_place_));
}

double Resolution::share() const {
  return digits() == kAllDigits ? 0 : portable_pow(10, -digits());
}

void Resolution::serialize(Archive& archive) {
  archive.within(digits_, 0, kAllDigits);
  archive.within(last_place_, -kMostPlace, kMostPlace);
}

}  // namespace memeplex::portfolio
