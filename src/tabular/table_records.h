#pragma once

#include <deque>

#include "tabular/sheet.h"

namespace memeplex {

// Walks the records of delimited text, passing over those whose cells are all empty or ruled.
class RecordCursor {
 public:
  RecordCursor(std::string_view text, std::size_t start, char separator)
      : text_(text), at_(start), separator_(separator) {}

  bool next();

  // Trimmed and unquoted; valid until the next record.
  std::vector<std::string_view> cells;
  TableLayout::Line line{};
  std::uint32_t line_number = 0;
  bool quote_left_open = false;

 private:
  void read_record();
  std::string_view read_quoted();
  void skip_blanks();
  bool at_cell_end() const;

  std::string_view text_;
  std::size_t at_;
  char separator_;
  std::uint32_t lines_passed_ = 0;
  std::deque<std::string> unescaped_;
};

// With the wide digits and signs of Chinese and Japanese keyboards made ASCII.
std::string narrowed(std::string_view cell);

// Whether a cell's digits settle which of "." and "," is the decimal mark: that mark, or 0.
char decimal_mark_shown(std::string_view cell);

// Whether a cell such as 1,234 or 1.234 is another number under the other decimal mark.
bool needs_decimal_mark(std::string_view cell);

// A number as spreadsheets write it: maybe with grouped digits, a decimal comma or a percent sign.
std::optional<double> parse_cell(std::string_view cell, char decimal);

}  // namespace memeplex
