#include "render/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "render/markup.h"

namespace memeplex {
namespace {

// Spells a column's cells, which often repeat from row to row.
class TextColumn {
 public:
  explicit TextColumn(int digits) : digits_(digits) {}

  // Valid until the next call.
  const std::string& spell(const Cell& cell) {
    if (const auto* text = std::get_if<std::string_view>(&cell)) {
      if (*text != spelled_) keep(printable(*text));
      last_ = Cell();
    } else if (cell != last_ || cell == Cell(0.0)) {  // 0 equals -0
      last_ = cell;
      keep(spell_number(cell));
    }
    return spelled_;
  }
  std::size_t spelled_width() const { return spelled_width_; }

 private:
  void keep(std::string text) {
    spelled_ = std::move(text);
    spelled_width_ = text_width(spelled_);
  }

  std::string spell_number(const Cell& cell) const {
    if (const auto* whole = std::get_if<std::uint64_t>(&cell)) return std::to_string(*whole);
    const double number = std::get<double>(cell);
    if (std::isnan(number)) return "-";
    std::array<char, 48> letters;
    return {letters.data(), std::to_chars(letters.begin(), letters.end(), number,
                                          std::chars_format::general, digits_)
                                .ptr};
  }

  int digits_;
  Cell last_;
  std::string spelled_;
  std::size_t spelled_width_ = 0;
};

std::string csv_cell(const Cell& cell) {
  if (const auto* whole = std::get_if<std::uint64_t>(&cell)) return std::to_string(*whole);
  if (const auto* number = std::get_if<double>(&cell)) {
    return std::isnan(*number) ? "" : fmt::format("{}", *number);
  }
  return quote_cell(defuse_formula(std::string(std::get<std::string_view>(cell))), ',');
}

void write_line(std::string& line, std::FILE* out) {
  line += '\n';
  std::fwrite(line.data(), 1, line.size(), out);
}

}  // namespace

void write_text(const Table& table, std::FILE* out) {
  const Row header(table.columns.begin(), table.columns.end());
  std::vector<std::size_t> widths;
  for (const std::string& column : table.columns) widths.push_back(text_width(column));
  std::vector<bool> numeric(widths.size());
  std::vector<TextColumn> columns(widths.size(), TextColumn(table.text_digits));
  table.rows([&](const Row& row) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      if (!std::holds_alternative<std::string_view>(row[c])) numeric[c] = true;
      // No number is wider than -1.2345e-308.
      const auto* number = std::get_if<double>(&row[c]);
      if (number != nullptr &&
          std::cmp_greater_equal(widths[c], table.text_digits + (*number < 0 ? 7 : 6)))
        continue;
      columns[c].spell(row[c]);
      widths[c] = std::max(widths[c], columns[c].spelled_width());
    }
  });
  std::string line;
  const auto write_row = [&](const Row& row) {
    line.clear();
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string& text = columns[c].spell(row[c]);
      const std::size_t padding = widths[c] - columns[c].spelled_width();
      line.append(numeric[c] ? padding : 0, ' ')
          .append(text)
          .append(numeric[c] ? 2 : padding + 2, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    write_line(line, out);
  };
  write_row(header);
  table.rows(write_row);
}

void write_csv(const Table& table, std::FILE* out) {
  const auto write_row = [&](const Row& row) {
    std::string line;
    for (std::size_t c = 0; c < row.size(); ++c)
      line.append(c == 0 ? "" : ",").append(csv_cell(row[c]));
    write_line(line, out);
  };
  write_row({table.columns.begin(), table.columns.end()});
  table.rows(write_row);
}

}  // namespace memeplex
