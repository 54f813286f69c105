#include "wells/zero_fill.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "tabular/vocabulary.h"
#include "wells/physical_range.h"
#include "wells/rows.h"

namespace memeplex {
namespace {

constexpr std::size_t kLeastFilledRows = 5;
constexpr std::size_t kLeastSuspectRows = 20;

using RowRange = std::pair<std::size_t, std::size_t>;

std::vector<RowRange> zero_intervals(const std::vector<double>& values) {
  std::vector<RowRange> intervals;
  for (std::size_t first = 0, end = 0; first < values.size(); first = ++end) {
    while (end < values.size() && values[end] == 0) ++end;
    if (end - first >= kLeastFilledRows) intervals.emplace_back(first, end);
  }
  return intervals;
}

// No rock is free of gamma rays, though one sample may count none.
bool never_stays_at_zero(const std::string& name) {
  const LogKind* kind = find_log_kind(name);
  return kind != nullptr && (kind == find_log_kind("GR") || readable_range(name, "").excludes(0));
}

std::set<RowRange> unlogged_intervals(const Well& well) {
  std::set<RowRange> intervals;
  for (const Curve& curve : well.sheet->curves) {
    if (!never_stays_at_zero(curve.name)) continue;
    for (const RowRange& rows : zero_intervals(pick_rows(curve.values, well.rows)))
      intervals.insert(rows);
  }
  return intervals;
}

}  // namespace

void clear_zero_fill(const Well& well, const Variable& variable, Readings& readings,
                     std::vector<std::string>& notes) {
  std::vector<double>& values = readings.values;
  const std::vector<RowRange> intervals = zero_intervals(values);
  if (intervals.empty() || std::ranges::count(words_of(variable.name), "flag") > 0) return;
  const LogKind* kind = find_log_kind(variable.name);
  const bool is_porosity = variable.role == Variable::kPorosity || is_porosity_name(variable.name);
  if (kind == nullptr && !is_porosity && !is_interpreted_name(variable.name)) return;

  const auto measured = static_cast<std::size_t>(
      std::ranges::count_if(values, [](double value) { return !std::isnan(value); }));
  const bool is_dead = never_stays_at_zero(variable.name) ||
                       (kind != nullptr && kind->nature == LogKind::kNeutron &&
                        static_cast<std::size_t>(std::ranges::count(values, 0)) == measured);
  const std::set<RowRange> unlogged = unlogged_intervals(well);
  std::vector<std::size_t> cleared;
  for (const auto& [first, end] : intervals) {
    // A true 0 would not begin and end just where another log is filled in.
    if (is_dead || (unlogged.contains({first, end}) && end - first < values.size())) {
      for (std::size_t row = first; row < end; ++row) cleared.push_back(row);
    } else if ((kind != nullptr || is_porosity) && end - first >= kLeastSuspectRows &&
               4 * (end - first) >= measured) {
      notes.push_back(fmt::format(
          "{}: {} is exactly 0 in {} on end, and is read so; if they were not measured, make them "
          "null",
          well.sheet->where(well.rows[first]), readings.curve->name, counted(end - first, "row")));
    }
  }
  if (cleared.empty()) return;
  for (const std::size_t row : cleared) values[row] = NAN;
  notes.push_back(fmt::format("{}: {} is filled with 0 in {}, read as missing",
                              well.sheet->where(well.rows[cleared[0]]), readings.curve->name,
                              counted(cleared.size(), "row")));
  readings.revised = true;
}

}  // namespace memeplex
