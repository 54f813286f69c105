#include "wells/table_columns.h"

#include <algorithm>
#include <cmath>

#include "wells/indicators.h"
#include "wells/labels.h"
#include "wells/physical_range.h"
#include "wells/rows.h"

namespace memeplex {
namespace {

bool is_position_name(std::string_view name, std::string_view unit) {
  return measures_depth(name) || is_time(name, unit) ||
         has_word(name,
                  " x y z loc xloc yloc zloc lat latitude lon long longitude easting northing "
                  "utm utmx utmy md tvd tvdss elevation kb top base bottom inclination azimuth ");
}

bool is_identifier_name(std::string_view name) {
  return is_row_number_name(name) || is_well_name(name) || is_other_well_name(name) ||
         has_word(name, " id index unnamed sample run fold split ");
}

// What someone has read into the logs or the core, or worked out from the logs, or `predict` wrote.
bool is_derived_name(std::string_view name) {
  return is_facies_name(name) ||
         has_word(name,
                  " class label labels pay net reservoir flag filled logs vp vs velocity ai "
                  "impedance poisson poissons young youngs modulus ucs brittleness toc ") ||
         name.ends_with("_P10") || name.ends_with("_P90");
}

bool is_stratigraphy_name(std::string_view name) {
  return has_word(name,
                  " formation formations fm group member zone zones unit horizon layer strat "
                  "stratigraphy age stage marine nm ");
}

// Whether the target only rises, or only falls, as the column rises.
bool restates_target(std::vector<std::pair<double, double>> pairs) {
  constexpr std::size_t kTooManyForChance = 30;
  if (pairs.size() < kTooManyForChance) return false;
  for (int sign = 0; sign < 2; ++sign) {
    std::ranges::sort(pairs);
    if (std::ranges::is_sorted(pairs, {}, &std::pair<double, double>::second)) return true;
    for (auto& pair : pairs) pair.first = -pair.first;
  }
  return false;
}

}  // namespace

bool is_logged_with(const LogKind* log, const LogKind* target) {
  static constexpr std::pair<const char*, const char*> kCompanions[] = {
      {"DT", "DTS"},    {"RHOB", "DRHO"}, {"RHOB", "PEF"},  {"RT", "RMED"},
      {"RT", "RS"},     {"RMED", "RS"},   {"THOR", "URAN"}, {"THOR", "POTA"},
      {"URAN", "THOR"}, {"URAN", "POTA"}, {"POTA", "THOR"}, {"POTA", "URAN"}};
  return log != nullptr && std::ranges::any_of(kCompanions, [&](const auto& pair) {
           return find_log_kind(pair.first) == target && find_log_kind(pair.second) == log;
         });
}

bool is_facies_name(std::string_view name) {
  return has_word(name,
                  " facies lithofacies electrofacies lith litho lithology rock rocktype cluster ");
}

bool is_confidence_name(std::string_view name) {
  return has_word(name, " confidence conf certainty uncertainty reliability qc ");
}

bool is_harmless_porosity(std::string_view name, const Variable& target) {
  const LogKind* kind = find_log_kind(target.name);
  if (target.role == Variable::kPorosity || is_porosity_name(target.name) ||
      is_apparent_porosity_name(target.name) ||
      (kind != nullptr && kind->nature != LogKind::kPlain && kind->nature != LogKind::kResistivity))
    return false;
  return !is_core_name(name) && !has_word(name, " pred filled ") &&
         (is_apparent_porosity_name(name) || same_curve_name(name, "PHIND") ||
          same_curve_name(name, "DeltaPHI"));
}

const char* why_not_beside_logs(const Curve& curve, const Variable& column,
                                const std::vector<CoredWell>& cored, bool classifies) {
  if (is_position_name(curve.name, curve.unit)) return "a position or a time";
  if (is_identifier_name(curve.name)) return "only identifies the rows";
  if (is_derived_name(curve.name)) return "interpreted or from core";
  if (!curve.words.empty()) {
    if (!holds_labels(curve) && !is_mostly_text(curve)) return "has words among its numbers";
    if (!is_stratigraphy_name(curve.name)) return "text";
  }
  std::vector<std::pair<double, double>> pairs;  // with the target
  bool varies_in_a_well = false;
  for (const CoredWell& well : cored) {
    const std::vector<double> values = values_at_targets(column, well);
    const std::size_t first = pairs.size();
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::isnan(values[i])) continue;
      pairs.emplace_back(values[i], well.targets[i]);
      varies_in_a_well = varies_in_a_well || values[i] != pairs[first].first;
    }
  }
  if (!varies_in_a_well) return "the same throughout each well";
  if (curve.words.empty())
    return !classifies && restates_target(std::move(pairs)) ? "the target in another form"
                                                            : nullptr;
  std::set<double> labels;
  for (const auto& pair : pairs) labels.insert(pair.first);
  return labels.size() > kMostIndicators ? "text of too many labels" : nullptr;
}

std::vector<double> values_at_targets(const Variable& variable, const CoredWell& cored) {
  const JoinedWell& well = *cored.well;
  const PhysicalRange range = readable_range(variable.name, "");
  std::vector<double> found(cored.positions.size(), NAN);
  for (const LogRun& run : well.runs(variable)) {
    const Well& file = well.files[run.file].well;
    std::vector<double> values = pick_rows(run.curve->values, file.rows);
    for (std::size_t i = 0; i < values.size(); ++i) {
      // Filler stands where a log was never run.
      if (!file.sheet->table && range.excludes(values[i])) values[i] = NAN;
      if (const std::string* word = run.curve->words.at(file.rows[i]))
        values[i] = static_cast<double>(Key(0).with(*word).value() >> 11);
    }
    values = well.at_rows(run.file, std::move(values), CurveNature::kClass);
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (std::isnan(found[i])) found[i] = values[cored.positions[i].above];
    }
  }
  return found;
}

}  // namespace memeplex
