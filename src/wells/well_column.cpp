#include "wells/well_column.h"

#include <algorithm>
#include <cmath>

#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

bool holds_names(const Curve& curve, double least_number) {
  const auto is_name = [&](double value) {
    return value == std::floor(value) && value >= least_number;
  };
  return curve.unit.empty() &&
         (!curve.words.empty() || std::ranges::any_of(curve.values, is_name)) &&
         std::ranges::all_of(curve.values,
                             [&](double value) { return std::isnan(value) || is_name(value); });
}

bool parts_wells(const Curve& curve, const std::vector<double>& depths) {
  constexpr std::size_t kLeastRows = 3;
  const std::vector<TextCells::Place>& cells = curve.words.places();
  if (cells.size() != depths.size()) return false;
  std::vector<std::pair<double, double>> spans;
  for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
    while (end < cells.size() && cells[end].text == cells[first].text) ++end;
    const std::span<const double> stretch = std::span(depths).subspan(first, end - first);
    if (stretch.size() < kLeastRows || std::isnan(stretch.front() + stretch.back()) ||
        !(std::ranges::is_sorted(stretch) || std::ranges::is_sorted(stretch, std::greater())))
      return false;
    spans.emplace_back(std::minmax(stretch.front(), stretch.back()));
  }
  std::ranges::sort(spans);
  return spans.size() == curve.words.texts().size() &&
         std::ranges::adjacent_find(spans, [](const auto& upper, const auto& lower) {
           return lower.first < upper.second;
         }) != spans.end();
}

}  // namespace

const Curve* well_column_by_heading(const Sheet& sheet) {
  constexpr double kLeastApiNumber = 1e6;
  for (const Curve& curve : sheet.curves) {
    if (is_other_well_name(curve.name) &&
        holds_names(curve, same_curve_name(curve.name, "API") ? kLeastApiNumber : 0))
      return &curve;
  }
  return nullptr;
}

const Curve* well_column_by_depths(const Sheet& sheet, const Curve& depth) {
  const Curve* found = nullptr;
  for (const Curve& curve : sheet.curves) {
    if (parts_wells(curve, depth.values) &&
        (found == nullptr || curve.words.texts().size() < found->words.texts().size()))
      found = &curve;
  }
  return found;
}

}  // namespace memeplex
