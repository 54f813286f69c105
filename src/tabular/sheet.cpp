#include "tabular/sheet.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/text.h"
#include "tabular/vocabulary.h"

namespace memeplex {

void Curve::add_text(std::string_view cell) {
  if (cell.empty() || null_markers.add_again(values.size(), cell)) return;
  if (!is_missing_word(cell)) {
    words.add(values.size(), cell);
  } else if (cell == "-" || same_name(cell, "none")) {
    null_markers.add(values.size(), cell);
  }
}

void Curve::drop_rows_from(std::size_t first) {
  values.resize(first);
  words.drop_rows_from(first);
  null_markers.drop_rows_from(first);
  std::erase_if(limits, [&](const Limit& limit) { return limit.row >= first; });
}

const Limit* Curve::limit_at(std::size_t row) const {
  const auto limit = std::ranges::lower_bound(limits, row, {}, &Limit::row);
  return limit != limits.end() && limit->row == row ? &*limit : nullptr;
}

std::string Sheet::where(std::size_t row) const {
  std::size_t within = row;
  for (std::size_t p = 0; table && p < table->parts.size(); ++p) {
    const TableLayout::Part& one = table->parts[p];
    if (within < one.lines.size())
      return fmt::format("{}:{} of sheet {}", file, one.lines[within], one.name);
    within -= one.lines.size();
  }
  return fmt::format("{}:{}", file, lines[row]);
}

std::string Sheet::well_item(std::string_view name) const {
  const HeaderItem* item = find_named(well_items, name);
  return item == nullptr ? "" : item->value;
}

bool Sheet::synthetic() const { return well_item("FLD") == kSyntheticField; }

bool is_missing_word(std::string_view cell) {
  static constexpr std::string_view kWords[] = {
      "na",       "n/a",       "n.a.", "nan", "-nan", "+nan",    "null",    "(null)",
      "none",     "err",       "?",    "nd",  "n.d.", "inf",     "-inf",    "+inf",
      "infinity", "-infinity", "#n/a", "#nv", "#na",  "#div/0!", "#value!", "#num!",
      "#ref!",    "#null!",    "<na>", "\\n", "–",    "—"};
  // Dashes and dots, Fortran's stars for an overflow, and the 1.#IND of old C libraries.
  if (cell.find_first_not_of("-.*") == std::string_view::npos) return true;
  if (cell.starts_with("1.#") || cell.starts_with("-1.#")) return true;
  return std::ranges::any_of(kWords, [&](std::string_view word) { return same_name(word, cell); });
}

void clear_nulls(Curve& curve, std::optional<double> declared, Sheet& sheet) {
  static constexpr double kCommonNulls[] = {-999.25, -999, -9999, -9999.25};
  static constexpr double kRareNulls[] = {-999.9,    -999.99,   -999.999, -9999.9, -9999.99, -99999,
                                          -99999.25, -99999.99, -999999,  9999.25, -1e30,    1e30};
  const double null = declared.value_or(NAN);
  bool noted = false;
  for (std::size_t row = 0; row < curve.values.size(); ++row) {
    double& value = curve.values[row];
    if (!(std::abs(value) >= 999) && value != null) continue;
    if (value != null) {
      const bool is_common = std::ranges::count(kCommonNulls, value) > 0;
      if (!is_common && std::ranges::count(kRareNulls, value) == 0) continue;
      // A depth below the sea can well be -999.
      if ((value == -999 || !is_common) && measures_depth(curve.name)) continue;
      curve.revised = curve.revised || !is_common;
      if (!std::exchange(noted, true)) {
        sheet.notes.push_back(
            fmt::format("{}: {} in {} is read as missing{}", sheet.where(row), value, curve.name,
                        declared ? fmt::format(", though NULL is {}", null) : ""));
      }
    }
    value = NAN;
  }
}

bool holds_labels(const Curve& curve) {
  constexpr std::size_t kFewNumbers = 16;
  if (curve.words.empty()) return false;
  std::size_t count = 0;
  std::unordered_set<double> distinct;
  bool whole = true;
  for (const double value : curve.values) {
    if (std::isnan(value)) continue;
    ++count;
    whole = whole && value == std::floor(value);
    if (distinct.size() <= kFewNumbers) distinct.insert(value);
  }
  return curve.words.size() > count || (whole && distinct.size() <= kFewNumbers);
}

}  // namespace memeplex
