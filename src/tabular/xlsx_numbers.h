#pragma once

#include <string>
#include <string_view>

namespace memeplex {

// What a workbook's number format makes of a number. Rounding for display is not followed.
struct NumberFormat {
  enum Kind { kPlain, kPercent, kDate, kPadded };

  static NumberFormat built_in(unsigned id);
  static NumberFormat from_code(std::string_view code);

  // `from_1904` is for workbooks that count their days as old Macs did.
  std::string show(double value, bool from_1904) const;

  Kind kind = kPlain;
  std::size_t digits = 0;  // of one that is padded with zeros, as well 007 is
};

}  // namespace memeplex
