#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace memeplex {

// Turns several small values of each row into one number, as its digits.

// Columns and keys have room for this many rows past their end.
inline constexpr std::size_t kKeyPadding = 64;

struct DigitColumn {
  const std::uint8_t* values;
  std::uint32_t base;
};

// For rows 0, 1, 2 ...
void write_keys(std::span<const DigitColumn> digits, std::span<std::uint32_t> keys);

// Appends digits to the key of each of `rows`.
void extend_keys(std::span<const DigitColumn> digits, std::span<const std::uint32_t> rows,
                 std::uint32_t* keys);

}  // namespace memeplex
