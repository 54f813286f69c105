#include "wells/across_wells.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "tabular/units.h"
#include "wells/labels.h"

namespace memeplex {
namespace {

// A unit alone changes no number unless it is converted, or a formula or a logarithm depends on it.
bool is_revised(const std::vector<std::optional<Readings>>& readings, const Variable& variable) {
  const Unit* unit = find_unit(variable.unit);
  bool unit_revised = false;
  bool unit_counts = unit != nullptr &&
                     ((unit->measure == Unit::kResistivity && !variable.logarithmic) ||
                      (unit->size != 1 &&
                       (variable.role == Variable::kPorosity || unit->measure == Unit::kDensity)));
  for (const std::optional<Readings>& read : readings) {
    if (!read) continue;
    if (read->revised) return true;
    unit_revised = unit_revised || read->unit_revised;
    unit_counts = unit_counts || unit_factor(read->unit, variable.unit).value_or(1) != 1;
  }
  return unit_revised && unit_counts;
}

}  // namespace

ByWell read_in_one_unit(const WellPointers& wells, Variable& variable, const FileHints& hints,
                        std::vector<std::string>& notes) {
  std::vector<std::optional<Readings>> readings;
  for (const Well* well : wells) {
    std::optional<Readings>& read = readings.emplace_back(well->read(variable, hints, notes));
    // The label of a curve with no values says nothing.
    if (read && std::ranges::all_of(read->values, [](double value) { return std::isnan(value); }))
      read->curve = nullptr;
    if (read && read->curve != nullptr && variable.unit.empty()) variable.unit = read->unit;
  }
  variable.revised = variable.revised || is_revised(readings, variable);
  ByWell values(wells.size());
  for (std::size_t w = 0; w < wells.size(); ++w) {
    if (!readings[w]) continue;
    values[w] = readings[w]->curve == nullptr
                    ? std::move(readings[w]->values)
                    : wells[w]->convert(std::move(*readings[w]), variable, notes);
  }
  return values;
}

ByWell read_as_labels(const WellPointers& wells, Variable& variable,
                      std::vector<std::string>& notes) {
  variable.labels = find_labels(wells, variable, notes);
  ByWell codes;
  for (const Well* well : wells) {
    codes.push_back(read_labels(*well, variable));
    if (codes.back() && well->find(variable)->revised) variable.revised = true;
  }
  return codes;
}

void refuse_absent(const Setting& name, const WellPointers& wells) {
  std::set<std::string> known;
  for (const Well* well : wells) {
    for (const Curve& curve : well->sheet->curves) known.insert(curve.name);
  }
  name.refuse("{} \"{}\"; {}",
              wells.size() == 1 ? wells[0]->sheet->file + " has no curve" : "no well has a curve",
              name.text, suggest(name.text, {known.begin(), known.end()}));
}

}  // namespace memeplex
