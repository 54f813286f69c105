#include "optimize/algorithms/auto/resolution.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "simd/elementary.h"

namespace memeplex::portfolio {
namespace {

constexpr std::uint64_t kEnoughValues = 200;
constexpr int kFloatDigits = 7;

// Of its shortest spelling.
int digits_of(double value) {
  std::array<char, 32> text{};
  char* end =
      std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
  const auto digits =
      std::max(1, static_cast<int>(std::find(text.begin(), end, 'e') - text.begin()) - 1);
  const bool is_float = std::abs(value) < 1e38 && static_cast<float>(value) == value;
  return is_float ? std::min(digits, kFloatDigits) : digits;
}

}  // namespace

void Resolution::see(std::span<const double> values) {
  for (std::size_t i = 0; i < values.size() && seen_ < kEnoughValues && digits_ < kAllDigits; ++i) {
    if (!std::isfinite(values[i])) continue;
    digits_ = std::clamp(digits_of(values[i]), digits_, kAllDigits);
    ++seen_;
  }
}

double Resolution::share() const {
  return digits() == kAllDigits ? 0 : portable_pow(10, -digits());
}

void Resolution::serialize(Archive& archive) {
  archive.within(digits_, 0, kAllDigits);
  archive(seen_);
}

}  // namespace memeplex::portfolio
