#include "tabular/las_data.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "base/lines.h"
#include "base/memory.h"
#include "base/text.h"

namespace memeplex {
namespace {

bool ends_line(char c) { return c == '\n' || c == '\r'; }

class LasDataReader {
 public:
  LasDataReader(const LasCursor& cursor, LasDataFormat format, Sheet& sheet)
      : at_(cursor.text.data()),
        end_(cursor.text.data() + cursor.text.size()),
        line_(cursor.line),
        pass_(cursor.pass),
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
      if (at_ < end_ && *at_ != '#' && !ends_line(*at_) && !at_rule()) read_line();
      pass_.reach(at_);
      std::string_view left = rest();
      take_line(left);
      at_ = left.data();
      if (column_ == 0 && sheet_.rows() == 1 && !reserved_) reserve(at_ - start);
    }
    if (column_ == 0) return;
    // In other wrapped files, the value that is wanting may have been lost far above.
    if (sheet_.rows() == 1 || (format_.wrapped && !index_alone_)) refuse_count(column_);
    drop_fragment();
  }

  LasCursor cursor() const { return {rest(), line_, pass_, column_ > 0}; }

 private:
  std::string_view rest() const { return {at_, end_}; }
  std::string_view rest_of_line(const char* from) const {
    return trim({from, std::find_if(from, end_, ends_line)});
  }
  // Within a wrapped row, dashes are a missing value.
  bool at_rule() const {
    return !is_digit(*at_) && column_ == 0 && is_rule_line(rest_of_line(at_));
  }

  void drop_fragment() {
    sheet_.notes.push_back(fmt::format("{}: the last row has only {} of {}, and is left out",
                                       sheet_.where(sheet_.rows() - 1), column_,
                                       counted(sheet_.curves.size(), "value")));
    sheet_.lines.pop_back();
    for (Curve& curve : sheet_.curves) curve.drop_rows_from(sheet_.rows());
  }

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
    if (!starts_row && !format_.wrapped) refuse_count(column_);
    if (starts_row) sheet_.lines.push_back(line_);
    line_start_ = at_;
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
    if (column_ > curves) refuse_count(column_);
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
    } else if (const std::optional<double> first = read_run_on(stop)) {
      value = *first;
    } else {
      value = read_unusual(curve);
    }
    curve.values.push_back(value);
  }

  // In columns of fixed width a long number touches the one before it, as in 55.10-999.250 or
  // 7.020101130.188. `stop` is where the number at the cursor could go no further.
  std::optional<double> read_run_on(const char* stop) {
    const char* point = std::find(at_, stop, '.');
    if (format_.delimiter != ' ' || point == stop || end_ - stop < 2 || !is_digit(stop[1]) ||
        (*stop != '-' && *stop != '.'))
      return std::nullopt;
    if (measured_line_ != line_) measure_line();
    if (!is_short_line_) return std::nullopt;
    if (*stop == '.') {
      if (decimals_ <= 0 || stop - point <= decimals_ + 1) return std::nullopt;
      stop = point + 1 + decimals_;
    }
    const std::optional<double> value = parse_number({at_, stop});
    if (!value) return std::nullopt;
    if (!std::exchange(ran_on_, true)) {
      sheet_.notes.push_back(
          fmt::format("{}:{}: numbers run together here, and are read apart", sheet_.file, line_));
    }
    at_ = stop;
    return value;
  }

  void measure_line() {
    measured_line_ = line_;
    const std::vector<std::string> words = blank_parted(rest_of_line(line_start_));
    is_short_line_ = words.size() < sheet_.curves.size();
    std::set<std::size_t> decimals;
    for (const std::string& word : words) {
      if (parse_number(word))
        decimals.insert(word.size() - 1 - std::min(word.find('.'), word.size() - 1));
    }
    decimals_ = decimals.size() == 1 ? static_cast<std::ptrdiff_t>(*decimals.begin()) : 0;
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
  FileText::Pass pass_;
  LasDataFormat format_;
  Sheet& sheet_;
  std::size_t column_ = 0;
  Curve surplus_;  // takes the values of a line that has too many
  bool index_alone_ = false;
  bool reserved_ = false;

  const char* line_start_ = nullptr;
  std::uint32_t measured_line_ = 0;  // of which the next two speak
  bool is_short_line_ = false;
  std::ptrdiff_t decimals_ = 0;  // that all its sound numbers have, or 0
  bool ran_on_ = false;
};

}  // namespace

void read_las_data(LasCursor& cursor, LasDataFormat format, Sheet& sheet) {
  LasDataReader reader(cursor, format, sheet);
  reader.read();
  cursor = reader.cursor();
}

std::string_view first_data_line(std::string_view data) {
  while (!data.empty()) {
    const std::string_view line = trim(take_line(data));
    if (line.starts_with('~')) break;
    if (!line.empty() && !line.starts_with('#') && !is_rule_line(line)) return line;
  }
  return {};
}

std::vector<std::string> blank_parted(std::string_view line) {
  std::vector<std::string> words;
  for (line = trim(line); !line.empty() && words.size() <= kMostColumns;
       line = trim(line.substr(words.back().size())))
    words.emplace_back(line.substr(0, line.find_first_of(" \t")));
  return words;
}

bool is_rule_line(std::string_view line) {
  return line.size() > 3 && line.find_first_not_of("-=_*+ \t") == std::string_view::npos;
}

}  // namespace memeplex
