#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/unicode.h"
#include "tabular/table_records.h"
#include "tabular/writers.h"

namespace memeplex {
namespace {

class TableExtender {
 public:
  TableExtender(const Sheet& sheet, const std::vector<Curve>& added)
      : sheet_(sheet), table_(*sheet.table), added_(added), width_(table_.header.cells) {
    RecordCursor cursor(table_, table_.separator);
    for (const std::uint32_t line : sheet.lines) {
      cursor.skip_to(line);
      width_ = std::max(width_, cursor.line.cells);
    }
  }

  std::string write() {
    const std::string_view whole = table_.source->bytes();
    out_.reserve(whole.size() + 10 * added_.size() * sheet_.rows());
    out_.append(whole.data(), table_.text.data());  // a byte-order mark
    std::size_t row = 0;
    for (RecordCursor cursor(table_, table_.separator); cursor.next();) {
      copy(cursor);
      if (cursor.line.start == table_.header.start) {
        extend(table_.header, [&](const Curve& curve) { return heading(curve); });
      } else if (table_.units && cursor.line.start == table_.units->start) {
        extend(*table_.units, [&](const Curve& curve) { return as_text(curve.unit); });
      } else if (row < sheet_.rows() && cursor.line_number == sheet_.lines[row]) {
        extend(cursor.line, [&](const Curve& curve) { return value(curve, row); });
        ++row;
      }
    }
    return std::move(out_.append(table_.text, copied_));
  }

 private:
  std::string as_text(const std::string& text) const {
    return quote_cell(defuse_formula(text), table_.separator);
  }

  std::string heading(const Curve& curve) const {
    const bool with_unit = !table_.units && !curve.unit.empty() && table_.separator != ' ';
    return as_text(with_unit ? fmt::format("{} ({})", curve.name, curve.unit) : curve.name);
  }

  std::string value(const Curve& curve, std::size_t row) const {
    if (const std::string* word = curve.words.at(row)) return as_text(*word);
    std::string cell = std::isnan(curve.values[row]) ? "" : fmt::to_string(curve.values[row]);
    std::ranges::replace(cell, '.', table_.decimal);
    return table_.decimal == table_.separator ? quote_cell(cell, table_.separator) : cell;
  }

  // What was text in a workbook must not become a formula in CSV.
  void copy(const RecordCursor& record) {
    const std::size_t end = table_.is_workbook ? record.line.start : record.line.end;
    out_.append(table_.text, copied_, end - copied_);
    copied_ = record.line.end;
    for (std::size_t c = 0; table_.is_workbook && c < record.cells.size(); ++c) {
      const std::string cell(record.cells[c]);
      if (c > 0) out_ += table_.separator;
      out_ +=
          cell == "-" || parse_cell(cell, '.') ? quote_cell(cell, table_.separator) : as_text(cell);
    }
  }

  template <class CellOf>
  void extend(const TableLayout::Line& line, CellOf cell_of) {
    out_.append(width_ - std::min(width_, line.cells), table_.separator);
    for (const Curve& curve : added_) {
      const std::string cell = cell_of(curve);
      out_ += table_.separator;
      out_ += cell.empty() && table_.separator == ' ' ? "NaN" : cell;
    }
  }

  const Sheet& sheet_;
  const TableLayout& table_;
  const std::vector<Curve>& added_;
  std::size_t width_;
  std::string out_;
  std::size_t copied_ = 0;
};

}  // namespace

std::string with_columns(const Sheet& sheet, const std::vector<Curve>& added) {
  std::string text = TableExtender(sheet, added).write();
  if (sheet.table->encoding.empty()) return text;
  return recoded(text, "UTF-8", sheet.table->encoding, sheet.file);
}

}  // namespace memeplex
