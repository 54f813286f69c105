#include "tabular/table_records.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/lines.h"
#include "base/text.h"

namespace memeplex {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
// U+FF01 to U+FF3F, the wide forms of ! to _, are these bytes and a third.
constexpr std::string_view kWideLead = "\xEF\xBC";

std::string_view trim_cell(std::string_view cell) {
  const auto is_plain = [](unsigned char c) { return c > ' ' && c < 0x80; };
  if (cell.empty() || (is_plain(cell.front()) && is_plain(cell.back()))) return cell;
  cell = trim(cell);
  while (cell.starts_with(kNoBreakSpace)) cell = trim(cell.substr(kNoBreakSpace.size()));
  while (cell.ends_with(kNoBreakSpace))
    cell = trim(cell.substr(0, cell.size() - kNoBreakSpace.size()));
  return cell;
}

// Whether `mark` stands between groups of three digits, as in 12,345,678.
bool groups_digits(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole.front() == '0') return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : !is_digit(whole[i])) return false;
  }
  return true;
}

std::optional<double> parse_marked(std::string text, char decimal) {
  const std::size_t end = std::min(text.find(decimal), text.size());
  for (const char mark : {decimal == '.' ? ',' : '.', ' ', '\''}) {
    if (groups_digits(std::string_view(text).substr(0, end), mark)) {
      std::erase(text, mark);
      break;
    }
  }
  if (decimal == ',' && text.find('.') != std::string::npos) return std::nullopt;
  if (decimal == ',') std::ranges::replace(text, ',', '.');
  const std::optional<double> number = parse_number(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

// A line drawn in dashes, as under the header of a printed table, is as good as empty.
bool holds_anything(std::string_view cell) {
  return cell.size() == 1 ||
         !std::ranges::all_of(cell, [](char c) { return c == '-' || c == '='; });
}

// Without a percent sign, and with typographic digits, minus signs and spaces made plain.
std::string plain_digits(std::string_view cell) {
  std::string text = narrowed(cell);
  replace_all(text, "−", "-");
  replace_all(text, kNoBreakSpace, " ");
  replace_all(text, "\xE2\x80\xAF", " ");
  if (text.ends_with('%')) text.pop_back();
  return std::string(trim(text));
}

}  // namespace

bool RecordCursor::next() {
  while (at_ < text_.size()) {
    read_record();
    if (std::ranges::any_of(cells, holds_anything)) return true;
  }
  return false;
}

bool RecordCursor::skip_to(std::uint32_t number) {
  while (line_number < number) {
    if (!next()) return false;
  }
  return true;
}

void RecordCursor::skip_blanks() {
  while (at_ < text_.size() && (text_[at_] == ' ' || (text_[at_] == '\t' && separator_ != '\t')))
    ++at_;
}

std::size_t RecordCursor::end_of_cell() const {
  const char separator = separator_;
  const char other = separator == ' ' ? '\t' : separator;
  return std::find_if(
             text_.begin() + at_, text_.end(),
             [=](char c) { return c == separator || c == other || c == '\n' || c == '\r'; }) -
         text_.begin();
}

void RecordCursor::read_record() {
  cells.clear();
  unescaped_.clear();
  line_number = ++lines_passed_;
  line.start = at_;
  pass_.reach(text_.data() + at_);
  for (;;) {
    skip_blanks();
    const std::size_t start = at_;
    std::string_view cell;
    if (at_ < text_.size() && text_[at_] == '"') cell = read_quoted();
    const std::size_t after_quote = at_;
    at_ = end_of_cell();
    // A quote that does not enclose the whole cell is part of its text.
    if (after_quote == start || !trim(text_.substr(after_quote, at_ - after_quote)).empty())
      cell = text_.substr(start, at_ - start);
    cells.push_back(trim_cell(cell));
    if (separator_ == ' ') skip_blanks();
    if (at_ == text_.size() || text_[at_] == '\n' || text_[at_] == '\r') break;
    if (separator_ != ' ') ++at_;
  }
  line.end = at_;
  line.cells = cells.size();
  std::string_view rest = text_.substr(at_);
  take_line(rest);
  at_ = text_.size() - rest.size();
}

std::string_view RecordCursor::read_quoted() {
  const std::size_t start = at_ + 1;
  std::size_t close = start;
  while ((close = text_.find('"', close)) != std::string_view::npos &&
         text_.substr(close, 2) == "\"\"")
    close += 2;
  quote_left_open = close == std::string_view::npos;
  at_ = quote_left_open ? text_.size() : close + 1;
  const std::string_view cell = text_.substr(start, close - start);
  lines_passed_ += std::ranges::count(cell, '\n');
  if (cell.find('"') == std::string_view::npos) return cell;
  replace_all(unescaped_.emplace_back(cell), "\"\"", "\"");
  return unescaped_.back();
}

std::string narrowed(std::string_view cell) {
  std::string text;
  for (std::size_t at = 0;
       (at = cell.find(kWideLead)) != std::string_view::npos && at + 2 < cell.size();
       cell.remove_prefix(at + 3)) {
    text.append(cell, 0, at) += static_cast<char>(' ' + (cell[at + 2] & 0x3F));
  }
  return text.append(cell);
}

char decimal_mark_shown(std::string_view cell) {
  if (cell.find_first_of(".,") == std::string_view::npos) return 0;
  const std::string text = plain_digits(cell);
  const bool with_point = parse_marked(text, '.').has_value();
  if (with_point == parse_marked(text, ',').has_value()) return 0;
  return with_point ? '.' : ',';
}

bool needs_decimal_mark(std::string_view cell) {
  if (cell.ends_with('%')) cell.remove_suffix(1);
  return cell.size() <= 8 && (groups_digits(cell, ',') || groups_digits(cell, '.'));
}

std::optional<double> parse_cell(std::string_view cell, char decimal) {
  std::array<char, 32> pointed;
  std::string_view plain = cell;
  if (decimal == ',' && cell.size() <= pointed.size()) {
    // A point may group thousands here, so it must not pass for a decimal one.
    const auto swapped = [](char c) { return c == ',' ? '.' : c == '.' ? ',' : c; };
    plain = {pointed.data(), std::ranges::transform(cell, pointed.data(), swapped).out};
  }
  if (const std::optional<double> number = parse_number(plain); number && std::isfinite(*number))
    return number;
  if (std::ranges::none_of(cell, is_digit) && !cell.starts_with(kWideLead)) return std::nullopt;
  const std::string text = plain_digits(cell);
  const std::optional<double> number = parse_marked(text, decimal);
  // A cell that can only be read with the other mark is no less clear for that.
  return number ? number : parse_marked(text, decimal == '.' ? ',' : '.');
}

}  // namespace memeplex
