#include "tabular/detection_limits.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "tabular/table_records.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

struct StatedLimit {
  double value;
  bool is_upper;
};

std::optional<StatedLimit> parse_limit(std::string_view cell, char decimal) {
  for (const auto& [sign, is_upper] : {std::pair<std::string_view, bool>("<=", true),
                                       {"<", true},
                                       {"≤", true},
                                       {"＜", true},
                                       {">=", false},
                                       {">", false},
                                       {"≥", false},
                                       {"＞", false}}) {
    if (!cell.starts_with(sign)) continue;
    const std::optional<double> value = parse_cell(trim(cell.substr(sign.size())), decimal);
    return value ? std::optional(StatedLimit{*value, is_upper}) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

void read_limits(Curve& curve, char decimal, Sheet& sheet) {
  std::vector<std::optional<StatedLimit>> stated;
  for (const std::string& text : curve.words.texts()) stated.push_back(parse_limit(text, decimal));
  const auto limits = std::ranges::count_if(
      curve.words.places(), [&](TextCells::Place place) { return stated[place.text].has_value(); });
  if (limits == 0) return;
  const auto numbers = std::ranges::count_if(curve.values, [](double v) { return !std::isnan(v); });
  const bool has_fractions =
      std::ranges::any_of(curve.values, [](double v) { return v > std::floor(v); });
  const bool is_measured = find_unit(curve.unit) != nullptr || is_interpreted_name(curve.name) ||
                           has_fractions || !holds_labels(curve);
  if (!is_measured || std::ssize(curve.words.places()) - limits >= std::max<long>(numbers, 1))
    return;

  TextCells others;
  for (const TextCells::Place& place : curve.words.places()) {
    if (const std::optional<StatedLimit>& limit = stated[place.text]) {
      curve.values[place.row] = limit->value;
      curve.limits.push_back({place.row, limit->is_upper});
    } else {
      others.add(place.row, curve.words.texts()[place.text]);
    }
  }
  const std::uint32_t first = curve.limits[0].row;
  sheet.notes.push_back(fmt::format("{}: {} has {} of measurement, such as {}", sheet.where(first),
                                    curve.name, counted(curve.limits.size(), "limit"),
                                    *curve.words.at(first)));
  curve.words = std::move(others);
  curve.revised = true;
}

}  // namespace memeplex
