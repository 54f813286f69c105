#include "tabular/las_index.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

bool runs_one_way(const std::vector<double>& values) {
  return values.size() > 1 && values.front() != values.back() &&
         (std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater()));
}

bool starts_at_strt(const Sheet& sheet, const Curve& curve) {
  return sheet.rows() > 0 && parse_number(sheet.well_item("STRT")) == curve.values.front();
}

std::string usual_name(std::string_view name) {
  const LogKind* kind = find_log_kind(name);
  return kind != nullptr ? kind->names[0] : is_depth_name(name) ? "DEPT" : bare_name(name);
}

// For each column, the line of ~Curve that its heading names, by any of a curve's usual names.
// Empty unless that settles them all.
std::vector<std::size_t> order_of_headings(const std::vector<std::string>& headings,
                                           const Sheet& sheet) {
  const std::size_t count = sheet.curves.size();
  if (headings.size() != count) return {};
  std::vector<std::size_t> order(count, count);
  std::set<std::size_t> free_lines;
  for (std::size_t c = 0; c < count; ++c) free_lines.insert(c);
  for (const auto name_of : {bare_name, usual_name}) {
    std::multimap<std::string, std::size_t> lines;
    for (const std::size_t c : free_lines) lines.emplace(name_of(sheet.curves[c].name), c);
    for (std::size_t c = 0; c < count; ++c) {
      const auto [line, end] = lines.equal_range(name_of(headings[c]));
      if (order[c] != count || line == end) continue;
      free_lines.erase(order[c] = line->second);
      lines.erase(line);
    }
  }
  if (3 * free_lines.size() > count) return {};
  // An unknown heading, such as one cut short, keeps its own line or takes the last that is left.
  for (std::size_t c = 0; c < count; ++c) {
    if (order[c] == count && free_lines.erase(c) > 0) order[c] = c;
  }
  if (free_lines.size() > 1) return {};
  if (!free_lines.empty()) *std::ranges::find(order, count) = *free_lines.begin();
  return order;
}

void rename_columns(const std::vector<std::size_t>& order, Sheet& sheet) {
  const std::vector<HeaderItem> items(sheet.curves.begin(), sheet.curves.end());
  for (std::size_t c = 0; c < order.size(); ++c) {
    static_cast<HeaderItem&>(sheet.curves[c]) = items[order[c]];
    sheet.curves[c].revised = order[c] != c;
  }
}

bool may_be_index(const Curve& curve) {
  const Unit* unit = find_unit(curve.unit);
  return measures_depth(curve.name) || is_time(curve.name, curve.unit) ||
         same_name(curve.name, "INDEX") ||
         (unit != nullptr && unit->measure == Unit::kLength && runs_one_way(curve.values) &&
          find_log_kind(curve.name) == nullptr);
}

}  // namespace

void order_curves(const std::vector<std::string>& headings, Sheet& sheet) {
  std::vector<Curve>& curves = sheet.curves;
  std::vector<std::size_t> order = order_of_headings(headings, sheet);
  if (!std::ranges::is_sorted(order)) {
    rename_columns(order, sheet);
    sheet.notes.push_back(sheet.file +
                          ": ~Curve lists the curves in another order than the ~A line, which "
                          "is followed");
  }
  const auto depth = std::ranges::find_if(curves, is_depth_name, &Curve::name);
  if (depth == curves.end() || may_be_index(curves[0])) return;
  const auto is_index = [&](const Curve& curve) {
    return starts_at_strt(sheet, curve) ? 2 : runs_one_way(curve.values) ? 1 : 0;
  };
  if (is_index(*depth) == 0 && is_index(curves[0]) == 0) return;
  if (is_index(curves[0]) > is_index(*depth)) {
    order = {static_cast<std::size_t>(depth - curves.begin())};
    for (std::size_t c = 0; c < order[0]; ++c) order.push_back(c);
    rename_columns(order, sheet);
    sheet.notes.push_back(fmt::format(
        "{}: ~Curve does not list {} first, but the data have it first, and are read so",
        sheet.file, curves[0].name));
  } else if (is_index(curves[0]) < is_index(*depth)) {
    std::rotate(curves.begin(), depth, depth + 1);
    curves[0].revised = true;
    sheet.notes.push_back(fmt::format("{}: {} is not the first curve, but is read as the index",
                                      sheet.file, curves[0].name));
  }
}

bool looks_cut_off(const Sheet& sheet) {
  const std::optional<double> strt = parse_number(sheet.well_item("STRT"));
  const std::optional<double> stop = parse_number(sheet.well_item("STOP"));
  if (sheet.rows() < 2 || !strt || !stop || stop == parse_number(sheet.well_item("NULL")))
    return false;
  const double factor =
      unit_factor(find_named(sheet.well_items, "STOP")->unit, index_unit(sheet)).value_or(1);
  const std::vector<double>& depths = sheet.curves[0].values;
  const double logged = depths.back() - depths.front();
  // Some headers give the ends in order of depth, whichever way the data run.
  const double end = factor * (logged > 0 ? std::max(*strt, *stop) : std::min(*strt, *stop));
  const double steps_short = (end - depths.back()) / logged * static_cast<double>(sheet.rows() - 1);
  return *strt != *stop && logged != 0 && steps_short > 2.5;
}

std::string index_unit(const Sheet& sheet) {
  if (!says_no_unit(sheet.curves[0].unit)) return sheet.curves[0].unit;
  for (const char* name : {"STRT", "STOP"}) {
    const HeaderItem* item = find_named(sheet.well_items, name);
    if (item != nullptr && !says_no_unit(item->unit)) return item->unit;
  }
  return "";
}

}  // namespace memeplex
