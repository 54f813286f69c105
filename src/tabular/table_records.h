#pragma once

#include <deque>

#include "tabular/file_text.h"
#include "tabular/sheet.h"

namespace memeplex {

// Walks the records of delimited text, passing over those whose cells are all empty or ruled.
class RecordCursor {
 public:
  RecordCursor(const TableLayout& table, char separator)
      : text_(table.text), pass_(*table.source), separator_(separator) {}

  bool next();
  // Goes on to the first record that starts on line `number` or later.
  bool skip_to(std::uint32_t number);

  // Trimmed and unquoted; valid until the next record.
  std::vector<std::string_view> cells;
  TableLayout::Line line{};
  std::uint32_t line_number = 0;
  bool quote_left_open = false;

 private:
  void read_record();
  std::string_view read_quoted();
  void skip_blanks();
  std::size_t end_of_cell() const;

  std::string_view text_;
  FileText::Pass pass_;
  std::size_t at_ = 0;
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
