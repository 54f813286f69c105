#include "tabular/worded_numbers.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "tabular/table_records.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

struct WordedNumber {
  std::optional<bool> is_upper;  // if it is a limit
  std::string_view digits, unit;
  std::optional<double> value;  // in the curve's unit
};

WordedNumber split_worded(std::string_view cell) {
  WordedNumber parts;
  for (const std::string_view sign : {"<=", "<", "≤", "＜", ">=", ">", "≥", "＞"}) {
    if (!cell.starts_with(sign)) continue;
    parts.is_upper = sign[0] == '<' || sign == "≤" || sign == "＜";
    cell = trim(cell.substr(sign.size()));
    break;
  }
  const std::size_t end = std::min(cell.find_first_not_of("+-0123456789., "), cell.size());
  if (end > 0 && end < cell.size() && find_unit(cell.substr(end)) != nullptr) {
    parts.unit = cell.substr(end);
    parts.digits = trim(cell.substr(0, end));
  } else if (parts.is_upper) {
    parts.digits = cell;
  }
  return parts;
}

// One for each of the curve's texts. Where the curve has no `unit`, the first cell's becomes it.
std::vector<WordedNumber> parse_worded(const Curve& curve, char decimal, std::string& unit) {
  std::vector<WordedNumber> all;
  for (const std::string& text : curve.words.texts()) {
    all.push_back(split_worded(text));
    if (decimal == 0) decimal = decimal_mark_shown(all.back().digits);
  }
  for (WordedNumber& one : all) {
    const bool is_doubtful = decimal == 0 && needs_decimal_mark(one.digits) &&
                             one.digits.find(',') != std::string_view::npos;
    if (one.digits.empty() || is_doubtful) continue;
    one.value = parse_cell(one.digits, decimal == 0 ? '.' : decimal);
    if (!one.value || one.unit.empty()) continue;
    if (unit.empty()) unit = one.unit;
    const double value = *one.value * unit_factor(one.unit, unit).value_or(NAN);
    one.value = std::isfinite(value) ? std::optional(value) : std::nullopt;
  }
  return all;
}

bool is_measurement(const Curve& curve) {
  return find_unit(curve.unit) != nullptr || is_interpreted_name(curve.name) ||
         find_log_kind(curve.name) != nullptr || measures_depth(curve.name) ||
         !holds_labels(curve) ||
         std::ranges::any_of(curve.values, [](double v) { return v > std::floor(v); });
}

// As NMP (no measurement possible), NPP (no plug possible) and TBFA (too broken for analysis).
bool is_laboratory_code(std::string_view cell) {
  constexpr std::string_view kCodes =
      " nmp npp nvpp nhpp np nm nr ns nt tbfa tbfp ins insufficient insufficientsample frac fract "
      "fracture fractured broken failed fail damaged crumbled rubble lost missing preserved noplug "
      "nosample nodata notest notmeasured nottested notanalysed notanalyzed unsuitable "
      "nomeasurement nomeasurementpossible noplugpossible ";
  std::string code = lower_case(cell);
  std::erase_if(
      code, [](char c) { return std::string_view(" ./()*-_").find(c) != std::string_view::npos; });
  return kCodes.find(" " + code + " ") != std::string_view::npos;
}

// In a column of classes or remarks, the same words are labels.
void clear_laboratory_codes(Curve& curve, Sheet& sheet) {
  std::vector<bool> is_code;
  for (const std::string& text : curve.words.texts()) is_code.push_back(is_laboratory_code(text));
  if (std::ranges::count(is_code, true) == 0) return;
  const auto plain = std::ranges::count_if(curve.values, [](double v) { return !std::isnan(v); });
  const bool is_measured =
      find_unit(curve.unit) != nullptr ||
      (plain > 0 && (is_porosity_name(curve.name) || is_permeability_name(curve.name))) ||
      std::ranges::any_of(curve.values, [](double v) { return v > std::floor(v); });
  if (!is_measured) return;
  TextCells kept;
  std::vector<std::uint32_t> cleared;
  std::ptrdiff_t others = 0;
  for (const TextCells::Place& place : curve.words.places()) {
    const std::string& text = curve.words.texts()[place.text];
    if (is_code[place.text]) {
      cleared.push_back(place.row);
      continue;
    }
    kept.add(place.row, text);
    others += split_worded(text).digits.empty() ? 1 : 0;
  }
  if (others > 0 && others >= plain) return;
  sheet.notes.push_back(fmt::format("{}: {} has {} for no measurement, such as {}, read as missing",
                                    sheet.where(cleared[0]), curve.name,
                                    counted(cleared.size(), "code"), *curve.words.at(cleared[0])));
  curve.words = std::move(kept);
  curve.revised = true;
}

}  // namespace

void read_worded_numbers(Curve& curve, char decimal, Sheet& sheet) {
  if (curve.words.empty() || is_well_name(curve.name) || is_other_well_name(curve.name) ||
      is_row_number_name(curve.name))
    return;
  clear_laboratory_codes(curve, sheet);
  std::string unit = curve.unit;
  const std::vector<WordedNumber> parsed = parse_worded(curve, decimal, unit);
  const auto worded = std::ranges::count_if(curve.words.places(), [&](TextCells::Place place) {
    return parsed[place.text].value.has_value();
  });
  if (worded == 0) return;
  const auto plain = std::ranges::count_if(curve.values, [](double v) { return !std::isnan(v); });
  const auto others = std::ssize(curve.words.places()) - worded;
  const bool all_have_units =
      others == 0 && std::ranges::all_of(parsed, [](const WordedNumber& one) {
        return !one.unit.empty() && !one.is_upper;
      });
  // A few cells do not decide the unit of the others.
  if ((!is_measurement(curve) && !all_have_units) || (others > 0 && others >= plain) ||
      (unit != curve.unit && plain > worded))
    return;

  TextCells words;
  for (const TextCells::Place& place : curve.words.places()) {
    const WordedNumber& number = parsed[place.text];
    if (!number.value) {
      words.add(place.row, curve.words.texts()[place.text]);
      continue;
    }
    curve.values[place.row] = *number.value;
    if (number.is_upper) curve.limits.push_back({place.row, *number.is_upper});
  }
  if (!curve.limits.empty()) {
    const std::uint32_t first = curve.limits[0].row;
    sheet.notes.push_back(
        fmt::format("{}: {} has {} of measurement, such as {}", sheet.where(first), curve.name,
                    counted(curve.limits.size(), "limit"), *curve.words.at(first)));
  }
  curve.words = std::move(words);
  curve.unit = unit;
  curve.revised = true;
}

}  // namespace memeplex
