#include "tabular/las_data.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/lines.h"
#include "base/memory.h"
#include "base/text.h"

namespace memeplex {
namespace {

bool ends_line(char c) { return c == '\n' || c == '\r'; }

class LasDataReader {
 public:
  LasDataReader(std::string_view text, std::uint32_t line_number, LasDataFormat format,
                Sheet& sheet)
      : at_(text.data()),
        end_(text.data() + text.size()),
        line_(line_number),
        format_(format),
        sheet_(sheet) {}

  void read() {
    while (at_ < end_) {
      const char* start = at_;
      skip_blanks();
      if (at_ < end_ && *at_ == '~') {
        at_ = start;
        break;
      }
      ++line_;
      if (at_ < end_ && *at_ != '#' && !ends_line(*at_)) read_line();
      std::string_view left = rest();
      take_line(left);
      at_ = left.data();
      if (column_ == 0 && sheet_.rows() == 1 && !reserved_) reserve(at_ - start);
    }
    if (column_ > 0) refuse_count(column_);
  }

  std::string_view rest() const { return {at_, end_}; }
  std::uint32_t line_number() const { return line_; }

 private:
  bool is_blank(char c) const { return c == ' ' || (c == '\t' && format_.delimiter != '\t'); }
  bool ends_value(const char* at) const {
    return at == end_ || ends_line(*at) || *at == format_.delimiter ||
           (format_.delimiter == ' ' && *at == '\t');
  }
  void skip_blanks() {
    while (at_ < end_ && is_blank(*at_)) ++at_;
  }

  // Lines are of much the same length, so the first tells how many there are.
  void reserve(std::ptrdiff_t line_length) {
    reserved_ = true;
    if (format_.wrapped) return;
    const auto rows = static_cast<std::size_t>((end_ - at_) / line_length * 9 / 8 + 2);
    sheet_.lines.reserve(rows);
    for (Curve& curve : sheet_.curves) {
      curve.values.reserve(rows);
      prefer_huge_pages(curve.values.data(), rows * sizeof(double));
    }
  }

  void read_line() {
    const std::size_t curves = sheet_.curves.size();
    const bool starts_row = column_ == 0;
    if (starts_row) sheet_.lines.push_back(line_);
    for (bool more = true; more; ++column_) {
      read_value(column_ < curves ? sheet_.curves[column_] : surplus_);
      skip_blanks();
      more = at_ < end_ && !ends_line(*at_);
      if (format_.delimiter == ' ') {
        more = more && (*at_ != '#' || column_ + 1 < curves);
      } else if (more) {
        ++at_;
        skip_blanks();
        // A delimiter after the last value adds none.
        more = column_ + 1 < curves || (at_ < end_ && !ends_line(*at_));
      }
    }
    if (format_.wrapped && starts_row) check_wrapping();
    if (column_ > curves || (column_ < curves && !format_.wrapped)) refuse_count(column_);
    if (column_ == curves) column_ = 0;
  }

  // Where rows begin with the index alone, a row that does not has lost or gained a value.
  void check_wrapping() {
    if (sheet_.rows() == 1) index_alone_ = column_ == 1;
    if (index_alone_ && column_ != 1) {
      fail(
          "{}:{}: a wrapped row should begin here with its depth alone; the row from line {} has "
          "not the {} of ~Curve",
          sheet_.file, line_, sheet_.lines[sheet_.rows() - 2],
          counted(sheet_.curves.size(), "value"));
    }
  }

  void read_value(Curve& curve) {
    double value = 0;
    const auto [stop, error] = std::from_chars(at_, end_, value);
    if (error == std::errc() && ends_value(stop) && std::isfinite(value)) [[likely]] {
      at_ = stop;
    } else {
      value = read_unusual(curve);
    }
    curve.values.push_back(value);
  }

  double read_unusual(Curve& curve) {
    const char* start = at_;
    std::string_view text;
    const bool quoted = at_ < end_ && (*at_ == '"' || *at_ == '\'');
    const char* close =
        quoted ? std::find_if(at_ + 1, end_, [&](char c) { return c == *start || ends_line(c); })
               : end_;
    if (close != end_ && *close == *start) {
      text = {start + 1, close};
      at_ = close + 1;
    } else {
      while (!ends_value(at_)) ++at_;
      text = trim({start, at_});
    }
    std::string number(text);
    std::ranges::replace(number, ',', '.');
    std::ranges::replace(number, 'D', 'e');
    const double value = parse_number(number).value_or(NAN);
    if (!std::isfinite(value)) curve.add_text(text);
    return std::isfinite(value) ? value : NAN;
  }

  [[noreturn]] void refuse_count(std::size_t values) const {
    fail("{}: {}{}, but ~Curve lists {}", sheet_.where(sheet_.rows() - 1), counted(values, "value"),
         format_.wrapped ? " in the wrapped row that starts here" : "",
         counted(sheet_.curves.size(), "curve"));
  }

  const char* at_;
  const char* end_;
  std::uint32_t line_;
  LasDataFormat format_;
  Sheet& sheet_;
  std::size_t column_ = 0;
  Curve surplus_;  // takes the values of a line that has too many
  bool index_alone_ = false;
  bool reserved_ = false;
};

}  // namespace

void read_las_data(std::string_view& text, std::uint32_t& line_number, LasDataFormat format,
                   Sheet& sheet) {
  LasDataReader reader(text, line_number, format, sheet);
  reader.read();
  text = reader.rest();
  line_number = reader.line_number();
}

}  // namespace memeplex
