#include "models/rough/digit_keys.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/rough/digit_keys.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void keys_of_all_rows(std::span<const DigitColumn> digits, std::span<std::uint32_t> keys) {
  constexpr std::size_t kAbreast = 4;
  const hn::CappedTag<std::uint32_t, kKeyPadding / kAbreast> wide;
  const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
  const std::size_t lanes = hn::Lanes(wide);
  for (std::size_t row = 0; row < keys.size(); row += kAbreast * lanes) {
    hn::Vec<decltype(wide)> key[kAbreast];
    for (auto& one : key) one = hn::Zero(wide);
    for (const DigitColumn& digit : digits) {
      for (std::size_t k = 0; k < kAbreast; ++k) {
        key[k] = hn::Add(hn::Mul(key[k], hn::Set(wide, digit.base)),
                         hn::PromoteTo(wide, hn::LoadU(narrow, digit.values + row + k * lanes)));
      }
    }
    for (std::size_t k = 0; k < kAbreast; ++k)
      hn::StoreU(key[k], wide, keys.data() + row + k * lanes);
  }
}

void keys_of_some_rows(std::span<const DigitColumn> digits, std::span<const std::uint32_t> rows,
                       std::uint32_t* keys) {
  for (const auto [values, base] : digits) {
    for (std::size_t i = 0; i < rows.size(); ++i) keys[i] = keys[i] * base + values[rows[i]];
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(keys_of_all_rows);
HWY_EXPORT(keys_of_some_rows);

void write_keys(std::span<const DigitColumn> digits, std::span<std::uint32_t> keys) {
  HWY_DYNAMIC_DISPATCH(keys_of_all_rows)(digits, keys);
}

void extend_keys(std::span<const DigitColumn> digits, std::span<const std::uint32_t> rows,
                 std::uint32_t* keys) {
  HWY_DYNAMIC_DISPATCH(keys_of_some_rows)(digits, rows, keys);
}

}  // namespace memeplex
#endif
