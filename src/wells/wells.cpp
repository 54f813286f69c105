#include "wells/wells.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/text.h"
#include "base/unicode.h"
#include "simd/elementary.h"
#include "tabular/las_index.h"
#include "tabular/log_kinds.h"
#include "tabular/readers.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/readings.h"
#include "wells/rows.h"
#include "wells/well_column.h"
#include "wells/well_names.h"

namespace memeplex {
namespace {

const Curve* find_column(const Well& well, const std::string& named, const char* key,
                         bool (*is_usual)(std::string_view)) {
  const Sheet& sheet = *well.sheet;
  if (named.empty()) {
    const auto usual = std::ranges::find_if(sheet.curves, is_usual, &Curve::name);
    return usual == sheet.curves.end() ? nullptr : &*usual;
  }
  const Curve* column = well.curves->find(named);
  if (column == nullptr)
    fail("{}: there is no column \"{}\" for {}; {}", sheet.file, named, key,
         suggest(named, names_of(sheet.curves)));
  return column;
}

void refuse_words(const Sheet& sheet, const Curve& curve) {
  if (curve.words.empty()) return;
  const std::uint32_t row = curve.words.places()[0].row;
  fail("{}: {} has \"{:.60}\" where a number should be; correct it, or leave the cell empty",
       sheet.where(row), curve.name, *curve.words.at(row));
}

// Some programs write the largest double for a missing value. Its square would overflow.
void refuse_huge_values(const Well& well, const Readings& readings) {
  constexpr double kLargest = 1e100;
  const auto huge = std::ranges::find_if(readings.values,
                                         [](double value) { return std::abs(value) > kLargest; });
  if (huge == readings.values.end()) return;
  fail(
      "{}: {} has {}, and the limit is +-{}; if it stands for a missing value, leave the cell "
      "empty or declare it as NULL",
      well.sheet->where(well.rows[huge - readings.values.begin()]), readings.curve->name, *huge,
      kLargest);
}

// The usual stand-in for a value that lies somewhere between 0 and a detection limit.
void halve_upper_limits(const Well& well, Readings& readings, std::vector<std::string>& notes) {
  const Curve& curve = *readings.curve;
  bool halved = false;
  for (std::size_t i = 0; !curve.limits.empty() && i < well.rows.size(); ++i) {
    const Limit* limit = curve.limit_at(well.rows[i]);
    if (limit == nullptr || !limit->is_upper || !(readings.values[i] > 0)) continue;
    readings.values[i] /= 2;
    halved = true;
  }
  if (halved)
    notes.push_back(fmt::format("{}: where {} is below a limit, it counts as half of that limit",
                                well.name, curve.name));
}

std::string name_of_whole_file(const Sheet& sheet) {
  for (const char* item : {"WELL", "UWI"}) {
    std::string name = sheet.well_item(item);
    if (!is_missing_word(name) && !same_name(name, "unknown") && !same_name(name, item))
      return name;
  }
  return fs::path(sheet.file).stem();
}

void sort_by_depth(Well& well, std::vector<std::string>& notes) {
  const Sheet& sheet = *well.sheet;
  const std::vector<double>& depths = well.depth->values;
  const auto depth_of = [&](std::uint32_t row) {
    return std::isnan(depths[row]) ? DBL_MAX : depths[row];
  };
  if (depth_of(well.rows.front()) > depth_of(well.rows.back())) std::ranges::reverse(well.rows);
  if (const auto astray = std::ranges::is_sorted_until(well.rows, {}, depth_of);
      astray != well.rows.end()) {
    notes.push_back(
        fmt::format("{}: depths are out of order here, and are sorted", sheet.where(*astray)));
    std::ranges::stable_sort(well.rows, {}, depth_of);
  }
  const auto twin =
      std::ranges::adjacent_find(well.rows, {}, [&](std::uint32_t row) { return depths[row]; });
  if (twin != well.rows.end()) {
    notes.push_back(fmt::format("{}: depth {} is repeated", sheet.where(std::max(twin[0], twin[1])),
                                depths[*twin]));
  }
}

// Under the curve's own name, or else under the usual name of its log.
std::optional<std::string> declared_unit(const Well& well, const FileHints& hints,
                                         const Variable& variable, Readings& readings) {
  std::optional<std::string> unit;
  const Curve& curve = *readings.curve;
  const LogKind* kind = find_log_kind(variable.name);
  for (const auto& [given, by_well] : hints.units) {
    const std::string& name = given;  // Clang 14 cannot capture a structured binding
    const bool is_own = same_curve_name(name, variable.name) || same_curve_name(name, curve.name);
    const bool is_usual = kind != nullptr && same_curve_name(name, kind->names[0]) &&
                          std::ranges::none_of(well.sheet->curves, [&](const Curve& other) {
                            return same_curve_name(other.name, name);
                          });
    if (!is_own && (unit || !(is_usual || is_name_for(name, curve)))) continue;
    for (const auto& [wanted, declared] : by_well) {
      if (!wanted.empty() && !well.is_called(wanted)) continue;
      unit = declared;
      readings.unit_revised = !is_own || is_rare_spelling(declared) ||
                              (!wanted.empty() && !same_curve_name(wanted, well.name));
    }
  }
  return unit;
}

void find_well_column(Well& whole, const FileHints& hints, std::vector<std::string>& notes) {
  const Sheet& sheet = *whole.sheet;
  whole.well_column = find_column(whole, hints.well_column, "well", is_well_name);
  if (whole.well_column != nullptr) return;
  whole.well_column = well_column_by_heading(sheet);
  if (whole.well_column == nullptr && whole.depth != nullptr && !hints.of_plugs)
    whole.well_column = well_column_by_depths(sheet, *whole.depth);
  if (whole.well_column == nullptr) return;
  whole.revised = true;
  notes.push_back(
      fmt::format("{}: {} is taken to name the well", sheet.file, whole.well_column->name));
}

}  // namespace

std::vector<Well> Well::split(const std::shared_ptr<const Sheet>& sheet, const FileHints& hints,
                              std::vector<std::string>& notes) {
  Well whole{.name = name_of_whole_file(*sheet),
             .sheet = sheet,
             .curves = std::make_shared<CurveIndex>(*sheet)};
  if (sheet->table) {
    whole.depth = find_column(whole, hints.depth_column, "depth", is_depth_name);
    // "shallow" and "deep" are an attribute's values.
    if (whole.depth != nullptr && hints.depth_column.empty() &&
        whole.depth->words.size() == sheet->rows() &&
        std::ranges::none_of(whole.depth->words.texts(), [](const std::string& text) {
          return std::ranges::any_of(text, is_digit);
        }))
      whole.depth = nullptr;
    find_well_column(whole, hints, notes);
  } else {
    whole.depth = &sheet->curves.front();
  }

  std::vector<Well> wells;
  if (whole.well_column == nullptr) {
    whole.rows.resize(sheet->rows());
    std::iota(whole.rows.begin(), whole.rows.end(), 0);
    wells.push_back(std::move(whole));
  } else {
    std::map<std::string, std::size_t> places;
    std::string last;
    std::size_t place = 0;
    const std::size_t column = whole.well_column - sheet->curves.data();
    visit_column(*sheet, column, [&](std::uint32_t row, std::string_view name) {
      if (name.empty())
        fail("{}: the row names no well; fill {} in on every row", sheet->where(row),
             whole.well_column->name);
      if (name != last)
        place = places.emplace(folded_name(last = name), wells.size()).first->second;
      if (place == wells.size()) wells.emplace_back(whole).name = name;
      wells[place].rows.push_back(row);
    });
  }
  for (Well& well : wells) {
    if (well.depth != nullptr && !well.rows.empty()) sort_by_depth(well, notes);
  }
  return wells;
}

std::vector<std::string> Well::typed_identifiers() const {
  std::vector<std::string> typed;
  for (const char* item : {"UWI", "API"}) {
    // Not a placeholder, such as UNKNOWN or 0000.
    std::string text = sheet->well_item(item);
    if (text.find_first_of("123456789") != std::string::npos && !text.starts_with("-999"))
      typed.push_back(std::move(text));
  }
  return typed;
}

std::string Well::typed_identifier() const {
  const std::vector<std::string> typed = typed_identifiers();
  return typed.empty() ? "" : typed[0];
}

std::string Well::identifier() const { return WellName(typed_identifier()).key; }

std::vector<std::string> Well::all_names() const {
  std::vector<std::string> names = typed_identifiers();
  names.push_back(name);
  if (!name_in_file.empty() && name_in_file != name) names.push_back(name_in_file);
  return names;
}

bool Well::is_called(std::string_view text) const {
  const WellName wanted(text);
  return std::ranges::any_of(all_names(),
                             [&](const std::string& one) { return wanted.matches(WellName(one)); });
}

std::vector<Well::Match> Well::find_all(const Variable& variable) const {
  if (variable.role == Variable::kZone) return {};
  if (variable.role == Variable::kDepth)
    return depth == nullptr ? std::vector<Match>() : std::vector<Match>{{depth, 0, false}};
  std::vector<Match> matches;
  const auto add = [&](const Curve* curve, std::size_t rank) {
    if (std::ranges::count(matches, curve, &Match::curve) > 0) return;
    const auto has_value = [&](std::uint32_t row) { return !std::isnan(curve->values[row]); };
    matches.push_back({curve, rank, curve->words.empty() && std::ranges::none_of(rows, has_value)});
  };
  // An alias such as GR:1 settles a doubt about the name itself, and leaves no other choice.
  for (const std::string& alias : variable.aliases) {
    if (alias.find(':') == std::string::npos) continue;
    for (const Curve* curve : curves->find_all(alias)) add(curve, 0);
    if (!matches.empty() && !matches.back().is_empty) return {matches.back()};
  }
  std::size_t rank = 1;
  for (const Curve* curve : curves->find_all(variable.name)) add(curve, rank);
  for (const std::string& alias : variable.aliases) {
    ++rank;
    for (const Curve* curve : curves->find_all(alias)) add(curve, rank);
  }
  for (const CurveIndex::RawLog& log : curves->of_kind(find_log_kind(variable.name)))
    add(log.curve, rank + 1 + log.rank);
  std::ranges::stable_sort(matches, {}, &Match::is_empty);
  return matches;
}

void Well::require_one(const Curve& curve, const Variable& variable) const {
  const auto picks_it = [&](const std::string& one) {
    return curves->find_all(one) == std::vector{&curve};
  };
  if (&curve == depth || picks_it(variable.name) || std::ranges::any_of(variable.aliases, picks_it))
    return;
  curves->find(curve.name);
}

std::optional<Readings> Well::read(const Variable& variable, const FileHints& hints,
                                   std::vector<std::string>& notes) const {
  const std::vector<Match> matches = find_all(variable);
  if (matches.empty()) return std::nullopt;
  require_one(*matches[0].curve, variable);
  return read(*matches[0].curve, variable, hints, notes);
}

Readings Well::read(const Curve& chosen, const Variable& variable, const FileHints& hints,
                    std::vector<std::string>& notes) const {
  const Curve* curve = &chosen;
  refuse_words(*sheet, *curve);
  Readings readings{curve, curve->unit, pick_rows(curve->values, rows)};
  refuse_huge_values(*this, readings);
  if (curve != depth) halve_upper_limits(*this, readings, notes);
  if (curve == depth && !sheet->table) readings.unit = index_unit(*sheet);
  readings.revised = curve->revised || is_newly_known(*curve);
  readings.unit_revised =
      is_rare_spelling(readings.unit) || (!curve->unit.empty() && says_no_unit(curve->unit));
  if (says_no_unit(readings.unit)) readings.unit.clear();
  if (curve != depth && !same_curve_name(curve->name, variable.name) &&
      variable.name.find_first_of(":([") == std::string::npos) {
    notes.push_back(fmt::format("{}: {} is read as {}", name, curve->name, variable.name));
  }
  if (const std::optional<std::string> declared = declared_unit(*this, hints, variable, readings)) {
    if (!readings.unit.empty() && unit_factor(readings.unit, *declared) != 1) {
      notes.push_back(fmt::format("{}: {} is labelled {}, and is read as {} as the settings say",
                                  name, curve->name, readings.unit, *declared));
    }
    readings.unit = *declared;
  } else if (curve != depth) {
    const std::string question = settle_unit(*this, variable, readings, notes);
    if (!question.empty()) fail("{}", question);
  }
  if (curve != depth) clear_impossible(*this, variable, readings, notes);
  return readings;
}

std::vector<double> Well::convert(Readings readings, const Variable& variable,
                                  std::vector<std::string>& notes) const {
  if (readings.unit.empty() != variable.unit.empty()) {
    notes.push_back(
        readings.unit.empty()
            ? fmt::format("{}: {} has no unit, and is taken to be in {}", name,
                          readings.curve->name, variable.unit)
            : fmt::format("{}: {} is in {}; in training it had no unit, and is taken to match",
                          name, readings.curve->name, readings.unit));
    return std::move(readings.values);
  }
  const std::optional<double> factor = unit_factor(readings.unit, variable.unit);
  if (!factor) {
    fail(
        "{}: {} is in {}, which cannot be converted to {}; if a label is wrong, give the true unit "
        "as units: {{{}: {{\"{}\": UNIT}}}}",
        sheet->file, readings.curve->name, readings.unit, variable.unit, variable.name, name);
  }
  if (*factor != 1) {
    notes.push_back(fmt::format("{}: {} is converted from {} to {}", name, readings.curve->name,
                                readings.unit, variable.unit));
    for (double& value : readings.values) value *= *factor;
  }
  return std::move(readings.values);
}

void take_logarithms(std::vector<double>& values) {
  std::vector<double> logarithms = values;
  log_in_place(logarithms);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = values[i] >= DBL_MIN ? logarithms[i] * std::numbers::log10e : NAN;
}

}  // namespace memeplex
