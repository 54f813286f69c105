#include "tabular/cell_grid.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "tabular/table_records.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostCells = 20'000'000;
constexpr std::size_t kMostCellBytes = 200'000'000;
constexpr std::size_t kMostHeadingRows = 100;

bool is_filled(const std::string& cell) { return !cell.empty(); }

bool is_unit_cell(const std::string& cell) {
  return cell.starts_with('(') || cell.starts_with('[') ||
         (find_unit(cell) != nullptr && cell != "MD");
}

// "Permeability (mD)" has the parts "Permeability" and " (mD)".
std::pair<std::string, std::string> name_and_unit(const std::string& heading) {
  const std::size_t open = heading.find_last_of("([");
  if (open == std::string::npos || open == 0) return {heading, ""};
  return {std::string(trim(heading.substr(0, open))), " " + heading.substr(open)};
}

// Helium under Porosity needs both words, where GR under Logs is better without.
std::string joined_heading(const std::string& group, const std::string& own, bool is_repeated,
                           bool has_unit_below = false) {
  const auto [quantity, group_unit] = name_and_unit(group);
  if (is_unit_cell(own) && !has_unit_below)
    return quantity + " " + (find_unit(own) != nullptr ? "(" + own + ")" : own);
  const auto [name, unit] = name_and_unit(own);
  const auto is_quantity = [](const std::string& text) {
    return is_porosity_name(text) || is_permeability_name(text) ||
           is_saturation_or_volume_name(text);
  };
  const bool needs_group = is_repeated || (is_quantity(quantity) && !is_quantity(name) &&
                                           !measures_depth(name) && find_log_kind(name) == nullptr);
  return (needs_group ? quantity + " " : "") + name + (unit.empty() ? group_unit : unit);
}

}  // namespace

const std::string& CellGrid::at(std::size_t row, std::size_t column) const {
  static const std::string empty;
  return row < rows_.size() && column < rows_[row].size() ? rows_[row][column] : empty;
}

void CellGrid::take_room(std::size_t cells, std::size_t bytes) const {
  room_.cells += cells;
  room_.bytes += bytes;
  if (room_.cells <= kMostCells && room_.bytes <= kMostCellBytes) return;
  fail("{}: has more than the limit of {}, or {} of text; save the sheet as CSV", file_,
       counted(kMostCells, "cell"), format_size(kMostCellBytes));
}

void CellGrid::put(Place place, std::string text) {
  if (text.empty()) return;
  if (place.row >= kMostRows || place.column >= kMostColumns)
    fail("{}: a cell lies outside the rows and columns that a sheet can have", file_);
  const auto reach = [&](auto& items, std::size_t last) {
    if (last < items.size()) return;
    take_room(last + 1 - items.size(), 0);
    items.resize(last + 1);
  };
  reach(rows_, place.row);
  reach(rows_[place.row], place.column);
  take_room(0, text.size() + 1);
  rows_[place.row][place.column] = std::move(text);
}

bool CellGrid::holds_only_words(std::size_t row) const {
  if (row >= std::min(rows_.size(), kMostHeadingRows)) return false;
  take_room(0, rows_[row].size());
  return std::ranges::none_of(
      rows_[row], [](const std::string& cell) { return parse_cell(cell, '.').has_value(); });
}

bool CellGrid::holds_units(std::size_t row) const {
  return holds_only_words(row) && 2 * std::ranges::count_if(rows_[row], is_unit_cell) >
                                      std::ranges::count_if(rows_[row], is_filled);
}

// A title stands alone, at the left of its row.
bool CellGrid::heads_columns(const Range& range) const {
  const std::size_t row = range.last.row;
  if (range.last.column <= range.first.column || !holds_only_words(row) ||
      !holds_only_words(row + 1) || at(row, range.first.column).empty())
    return false;
  for (std::size_t c = range.first.column; c <= range.last.column; ++c) {
    if (at(row + 1, c).empty()) return false;
  }
  const std::vector<std::string>& below = rows_[row + 1];
  return std::ranges::count_if(rows_[row], is_filled) > 1 ||
         std::ranges::find_if(below, is_filled) - below.begin() <
             static_cast<std::ptrdiff_t>(range.first.column);
}

void CellGrid::join_headings(std::size_t row, const std::vector<Range>& groups) {
  std::map<std::string, int> copies;
  for (const std::string& cell : rows_[row + 1]) ++copies[cell];
  const bool has_units_row = holds_units(row + 2);
  for (const Range& range : groups) {
    const std::string group = std::exchange(rows_[row][range.first.column], "");
    for (std::size_t c = range.first.column; c <= range.last.column; ++c) {
      const std::string own = at(row + 1, c);
      const std::string& below = at(row + 2, c);
      const bool has_unit_below = has_units_row && is_unit_cell(below) && below != own &&
                                  !words_of(own).empty() &&
                                  own.find_first_of("([") == std::string::npos;
      put({row + 1, c}, joined_heading(group, own, copies[own] > 1, has_unit_below));
    }
  }
  // The headings beside the groups come down too, to the row that is now the header.
  for (std::size_t c = 0; c < rows_[row].size(); ++c) {
    const std::string upper = std::exchange(rows_[row][c], "");
    const std::string lower = at(row + 1, c);
    if (!upper.empty() && upper != lower)
      put({row + 1, c}, lower.empty() ? upper : joined_heading(upper, lower, false));
  }
}

void CellGrid::unmerge(std::vector<Range> merged) {
  std::ranges::sort(
      merged, {}, [](const Range& range) { return std::pair(range.last.row, range.first.column); });
  for (const Range& range : merged) {
    const std::string text = at(range.first.row, range.first.column);
    take_room(0, text.size());
    for (std::size_t row = range.first.row + 1;
         !text.empty() && row <= range.last.row && row < rows_.size(); ++row) {
      if (!holds_units(row)) put({row, range.first.column}, text);
    }
  }
  for (auto first = merged.begin(), end = first; first != merged.end(); first = end) {
    const std::size_t row = first->last.row;
    std::vector<Range> groups;
    for (; end != merged.end() && end->last.row == row; ++end) {
      if (heads_columns(*end)) groups.push_back(*end);
    }
    if (!groups.empty()) join_headings(row, groups);
  }
}

std::string CellGrid::to_csv() const {
  std::size_t left = SIZE_MAX;
  std::size_t right = 0;
  for (const std::vector<std::string>& row : rows_) {
    if (row.empty()) continue;
    left = std::min<std::size_t>(left, std::ranges::find_if(row, is_filled) - row.begin());
    right = std::max(right, row.size());
  }
  std::string text;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (!rows_[row].empty()) {
      take_room(right - rows_[row].size(), 0);
      for (std::size_t c = left; c < right; ++c)
        text.append(c > left ? "," : "").append(quote_cell(at(row, c), ','));
    }
    text += '\n';
  }
  return text;
}

}  // namespace memeplex
