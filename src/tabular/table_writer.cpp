#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "tabular/writers.h"

namespace memeplex {

std::string with_columns(const TableLayout& table, const std::vector<Curve>& added) {
  std::string out;
  std::size_t copied = 0;
  const bool by_blanks = table.separator == ' ';
  std::size_t width = table.header.cells;
  for (const TableLayout::Line& row : table.rows) width = std::max(width, row.cells);

  const auto as_text = [&](const std::string& text) {
    return quote_cell(defuse_formula(text), table.separator);
  };
  out.reserve(table.text.size() + 10 * added.size() * table.rows.size());
  const auto extend = [&](const TableLayout::Line& line, auto cell_of) {
    out.append(table.text, copied, line.end - copied);
    copied = line.end;
    out.append(width - std::min(width, line.cells), table.separator);
    for (const Curve& curve : added) {
      const std::string cell = cell_of(curve);
      out += table.separator;
      out += cell.empty() && by_blanks ? "NaN" : cell;
    }
  };
  extend(table.header, [&](const Curve& curve) {
    const bool with_unit = !table.units && !curve.unit.empty() && !by_blanks;
    return as_text(with_unit ? fmt::format("{} ({})", curve.name, curve.unit) : curve.name);
  });
  if (table.units) extend(*table.units, [&](const Curve& curve) { return as_text(curve.unit); });
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    extend(table.rows[row], [&](const Curve& curve) {
      if (const std::string* word = curve.words.at(row)) return as_text(*word);
      std::string cell = std::isnan(curve.values[row]) ? "" : fmt::to_string(curve.values[row]);
      std::ranges::replace(cell, '.', table.decimal);
      return table.decimal == table.separator ? quote_cell(cell, table.separator) : cell;
    });
  }
  return out.append(table.text, copied);
}

}  // namespace memeplex
