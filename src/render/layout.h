#pragma once

#include <span>

#include "render/table.h"

namespace memeplex {

// A cell of a table that is set for print.
struct Item {
  Item(std::string words) : text(std::move(words)) {}
  Item(std::uint64_t count) : number(count) {}
  Item(double value, std::string test_mark = "") : number(value), mark(std::move(test_mark)) {}

  bool is_text() const { return std::holds_alternative<std::string_view>(number); }
  Cell cell() const { return is_text() ? Cell(text) : number; }

  std::string text;
  Cell number;
  std::string mark;
  bool best = false;
};

using Items = std::vector<Item>;

// A whole number, or a dash for NaN.
Item count_item(double count);

// A table as a paper has it.
struct PrintLayout {
  // A number to `digits` significant digits, or the text.
  std::string shown(const Item& item) const;
  void add_columns(const std::vector<std::string>& headings);
  // `item(heading)` fills the row after its stub.
  void add_row(Items stub, const std::function<Item(const std::string&)>& item);

  // Marks the lowest of the numbers, or with a `sign` of -1 the highest, and all that print alike.
  void mark_best(const std::vector<Item*>& rivals, double sign = 1) const;
  // The same, down one column of the rows from `first_row` on.
  void mark_best_in_column(std::size_t column, std::size_t first_row, double sign = 1);
  void mark_best_in_last_row(double sign = 1);

  bool is_numeric(std::size_t column) const;
  // Whether a rule goes above the row.
  bool starts_block(std::size_t row) const;
  // Whether the cell only repeats the heading of its block.
  bool is_implied(std::size_t row, std::size_t column) const;
  // `emphasis` says how the best are shown, as in "in bold".
  std::string full_caption(std::string_view emphasis) const;

  std::string caption;
  std::string best_of;  // "mean of each row"
  std::vector<std::string> columns;
  std::vector<Items> rows;
  std::size_t stub_columns = 1;   // that name a row
  std::size_t block_columns = 0;  // the first of those, which name a block of rows
  int digits = 4;
  std::string name = {};  // of its table
};

// With its trailing zeros, and with an exponent only if it is very large or small.
std::string format_number(double number, int digits);

// The table row by row.
PrintLayout plain_layout(const Table& table, const std::string& caption);

// Without the marks. It refers to the layout.
Table as_table(const PrintLayout& layout);

std::string to_text(const PrintLayout& layout);
std::string to_markdown(const PrintLayout& layout);
std::string to_html(const PrintLayout& layout);

// Floats that need only booktabs; a table too wide or long for a page is cut into parts. The text
// compiles alone, and may be \input as well. Each table has the label tab:PREFIX-NAME.
std::string to_latex(std::span<const PrintLayout> layouts, std::string_view prefix = "");

}  // namespace memeplex
