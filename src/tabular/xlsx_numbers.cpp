#include "tabular/xlsx_numbers.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "tabular/table_records.h"

namespace memeplex {
namespace {

std::string iso_date(double serial, bool from_1904) {
  using namespace std::chrono;
  constexpr long kDay = 86'400;
  const long time = std::lround(serial * kDay);
  std::string clock =
      fmt::format("{:02}:{:02}:{:02}", time % kDay / 3600, time % 3600 / 60, time % 60);
  if (time < kDay) return clock;
  const year_month_day date(sys_days(from_1904 ? 1904y / 1 / 1 : 1899y / 12 / 30) +
                            days(time / kDay));
  return fmt::format("{}-{:02}-{:02}{}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     time % kDay == 0 ? "" : " " + clock);
}

// A stored 2.351 must never be taken for 2,351, whatever the text cells beside it hold.
std::string with_plain_point(const std::string& number) {
  return needs_decimal_mark(number) ? number + '0' : number;
}

}  // namespace

NumberFormat NumberFormat::built_in(unsigned id) {
  if (id == 9 || id == 10) return {kPercent};
  const bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
                       (id >= 50 && id <= 58);
  return {is_date ? kDate : kPlain};
}

NumberFormat NumberFormat::from_code(std::string_view code) {
  constexpr std::size_t kMostPadding = 20;
  if (code.size() > 1 && code.size() <= kMostPadding &&
      code.find_first_not_of('0') == std::string_view::npos)
    return {kPadded, code.size()};
  bool is_date = false;
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    const char c = code[at];
    if (c == '%') return {kPercent};
    is_date = is_date || std::string_view("ymdhsYMDHS").find(c) != std::string_view::npos;
    // Literal text, colours and conditions say nothing of the number.
    if (c == '\\' || c == '_' || c == '*') ++at;
    if (c == '"' || c == '[') at = std::min(code.size(), code.find(c == '[' ? ']' : '"', at + 1));
  }
  return {is_date ? kDate : kPlain};
}

std::string NumberFormat::show(double value, bool from_1904) const {
  constexpr double kYear10000 = 2'958'466;
  if (kind == kPercent) return with_plain_point(fmt::format("{:.15g}", 100 * value)) + '%';
  if (kind == kDate && value >= 0 && value < kYear10000) return iso_date(value, from_1904);
  if (kind == kPadded && value >= 0 && value == std::floor(value))
    return fmt::format("{:0{}.0f}", value, digits);
  return with_plain_point(fmt::to_string(value));
}

}  // namespace memeplex
