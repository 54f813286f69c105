#include "wells/across_wells.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "tabular/units.h"
#include "wells/labels.h"
#include "wells/neutron_matrix.h"
#include "wells/splicing.h"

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

// The first reading that has a unit sets the variable's.
ByWell in_one_unit(const CurveReader& reader, const std::vector<const Well*>& holders,
                   std::vector<std::optional<Readings>> readings, Variable& variable) {
  for (std::optional<Readings>& read : readings) {
    if (!read || reader.keeps_unit) continue;
    // The label of a curve with no values says nothing.
    if (std::ranges::all_of(read->values, [](double value) { return std::isnan(value); }))
      read->curve = nullptr;
    if (read->curve != nullptr && variable.unit.empty()) variable.unit = read->unit;
  }
  variable.revised = variable.revised || is_revised(readings, variable);
  ByWell values(readings.size());
  for (std::size_t w = 0; w < readings.size(); ++w) {
    if (!readings[w]) continue;
    reader.refusals.attempt([&] {
      values[w] = readings[w]->curve == nullptr
                      ? std::move(readings[w]->values)
                      : holders[w]->convert(std::move(*readings[w]), variable, reader.notes);
    });
  }
  return values;
}

// One that cannot be read does not stop the study, since the well has the log without it.
void read_further_runs(const CurveReader& reader, const JoinedWell& well, Variable& variable,
                       std::vector<LogRun>& runs) {
  for (auto run = runs.begin() + 1; run != runs.end();) {
    const Well& file = well.files[run->file].well;
    try {
      file.require_one(*run->curve, variable);
      run->values = file.convert(file.read(*run->curve, variable, reader.hints, run->notes),
                                 variable, run->notes);
      convert_matrix(file, *run->curve, variable, run->values, run->notes);
      ++run;
    } catch (const Error& error) {
      reader.notes.push_back(
          fmt::format("{}; until then {} does not use it", error.what(), variable.name));
      run = runs.erase(run);
    }
  }
}

ByWell spliced(const WellPointers& wells, RunsByWell runs, Variable& variable,
               std::vector<std::string>& notes) {
  ByWell values(wells.size());
  for (std::size_t w = 0; w < wells.size(); ++w) {
    if (!runs[w].empty()) values[w] = splice(*wells[w], runs[w], variable, notes);
    runs[w].clear();
  }
  return values;
}

// Codes in one well and words in another most likely name the same classes.
void note_mixed_labels(const std::vector<LabelledCurve>& curves, std::vector<std::string>& notes) {
  const auto holds = [](const LabelledCurve& one, bool words) {
    const auto is_number = [&](std::uint32_t row) { return !std::isnan(one.curve->values[row]); };
    const auto is_word = [&](std::uint32_t row) { return one.curve->words.at(row) != nullptr; };
    const bool has_numbers = std::ranges::any_of(one.well->rows, is_number);
    return has_numbers != words && std::ranges::any_of(one.well->rows, is_word) == words;
  };
  const auto worded = std::ranges::find_if(curves, [&](auto one) { return holds(one, true); });
  const auto coded = std::ranges::find_if(curves, [&](auto one) { return holds(one, false); });
  if (worded == curves.end() || coded == curves.end()) return;
  notes.push_back(fmt::format(
      "{}: has words in {} but numbers in {}, which count as other labels; if they mean the same, "
      "write them alike",
      worded->curve->name, worded->well->name, coded->well->name));
}

ByWell read_zones(const WellPointers& wells, Variable& variable) {
  if (variable.labels.empty()) {
    std::set<std::pair<double, std::string>> names;
    for (const JoinedWell* well : wells) {
      for (const Zone& zone : well->zones.zones()) names.emplace(label_rank(zone.name), zone.name);
    }
    for (const auto& name : names) variable.labels.push_back(name.second);
  }
  std::map<std::string, std::size_t> places;
  for (std::size_t k = 0; k < variable.labels.size(); ++k)
    places.emplace(zone_key(variable.labels[k]), k);
  ByWell codes(wells.size());
  for (std::size_t w = 0; w < wells.size(); ++w) {
    const Zonation& zones = wells[w]->zones;
    if (zones.zones().empty()) continue;
    std::vector<double> of_zone;
    for (const Zone& zone : zones.zones()) {
      const auto place = places.find(zone_key(zone.name));
      of_zone.push_back(
          static_cast<double>(place == places.end() ? variable.labels.size() : place->second));
    }
    codes[w].emplace();
    for (const double depth : wells[w]->depths) {
      const Zone* zone = zones.at(depth);
      codes[w]->push_back(zone == nullptr ? NAN : of_zone[zone - zones.zones().data()]);
    }
  }
  return codes;
}

}  // namespace

std::vector<WellFile> CurveReader::with_depths(std::vector<Well> parts, Variable& depth) const {
  std::vector<const Well*> holders;
  std::vector<std::optional<Readings>> readings(parts.size());
  for (std::size_t p = 0; p < parts.size(); ++p) {
    holders.push_back(&parts[p]);
    refusals.attempt([&] { readings[p] = parts[p].read(depth, hints, notes); });
  }
  ByWell depths = in_one_unit(*this, holders, std::move(readings), depth);
  std::vector<WellFile> files;
  for (std::size_t p = 0; p < parts.size(); ++p) {
    const std::size_t rows = parts[p].depth == nullptr ? 0 : parts[p].rows.size();
    files.push_back(
        {std::move(parts[p]), depths[p] ? std::move(*depths[p]) : std::vector<double>(rows, NAN)});
  }
  return files;
}

RunsByWell CurveReader::runs(const WellPointers& wells, Variable& variable) const {
  RunsByWell all(wells.size());
  std::vector<const Well*> holders(wells.size());
  std::vector<std::optional<Readings>> readings(wells.size());
  for (std::size_t w = 0; w < wells.size(); ++w) {
    all[w] = wells[w]->runs(variable);
    if (all[w].empty()) continue;
    holders[w] = &wells[w]->files[all[w][0].file].well;
    refusals.attempt([&] {
      holders[w]->require_one(*all[w][0].curve, variable);
      readings[w] = holders[w]->read(*all[w][0].curve, variable, hints, notes);
    });
  }
  if (!keeps_unit && variable.matrix.empty()) variable.matrix = common_matrix(variable, all);
  ByWell firsts = in_one_unit(*this, holders, std::move(readings), variable);
  for (std::size_t w = 0; w < wells.size(); ++w) {
    if (!firsts[w]) {
      all[w].clear();
      continue;
    }
    all[w][0].values = std::move(*firsts[w]);
    refusals.attempt(
        [&] { convert_matrix(*holders[w], *all[w][0].curve, variable, all[w][0].values, notes); });
    read_further_runs(*this, *wells[w], variable, all[w]);
  }
  return all;
}

ByWell CurveReader::numbers(const WellPointers& wells, Variable& variable) const {
  return spliced(wells, runs(wells, variable), variable, notes);
}

RunsByWell CurveReader::label_runs(const WellPointers& wells, Variable& variable) const {
  RunsByWell all;
  std::vector<LabelledCurve> curves;
  for (const JoinedWell* well : wells) {
    std::vector<LogRun>& found = all.emplace_back(well->runs(variable));
    if (found.empty()) continue;
    refusals.attempt(
        [&] { well->files[found[0].file].well.require_one(*found[0].curve, variable); });
    for (const LogRun& run : found) curves.push_back({&well->files[run.file].well, run.curve});
  }
  if (variable.labels.empty()) variable.labels = find_labels(curves, notes);
  note_mixed_labels(curves, notes);
  const LabelCodes codes(variable.labels);
  auto curve = curves.begin();
  for (std::vector<LogRun>& found : all) {
    for (LogRun& run : found) {
      run.values = codes.read(*curve++);
      variable.revised = variable.revised || run.curve->revised;
    }
  }
  return all;
}

ByWell CurveReader::labels(const WellPointers& wells, Variable& variable) const {
  if (variable.role == Variable::kZone) return read_zones(wells, variable);
  return spliced(wells, label_runs(wells, variable), variable, notes);
}

void refuse_absent(const Setting& name, const WellPointers& wells,
                   const std::vector<std::string>& others) {
  std::set<std::string> known(others.begin(), others.end());
  for (const JoinedWell* well : wells) {
    for (const WellFile& file : well->files) {
      for (const Curve& curve : file.well.sheet->curves) known.insert(curve.name);
    }
  }
  name.refuse("{} \"{}\"; {}",
              wells.size() == 1 && wells[0]->files.size() == 1
                  ? wells[0]->lead().sheet->file + " has no curve"
                  : "no well has a curve",
              name.text, suggest(name.text, {known.begin(), known.end()}));
}

}  // namespace memeplex
