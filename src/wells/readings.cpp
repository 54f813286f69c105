#include "wells/readings.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "stats/quantiles.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/physical_range.h"

namespace memeplex {
namespace {

constexpr double kMostPorosity = 0.7;
constexpr double kMostFraction = 1.5;

PhysicalRange range_of(const Variable& variable, std::string_view unit) {
  return readable_range(variable.name, unit, variable.role == Variable::kPorosity);
}

// Each well of a table asks about the whole column, so that must not cost the column's length.
std::vector<double> sample_of(const Curve& curve) {
  constexpr std::size_t kMostSampled = 4096;
  std::vector<double> sample;
  for (std::size_t row = 0; row < curve.values.size();
       row += 1 + curve.values.size() / kMostSampled)
    sample.push_back(curve.values[row]);
  return sample;
}

// A table's column may bear a log's name and hold standard scores, logarithms, codes or another
// quantity. Then many different values are out of range, where fillers are the same few.
bool is_another_quantity(const Well& well, const Curve& curve, PhysicalRange range) {
  if (!well.sheet->table) return false;
  std::vector<double> values = sample_of(curve);
  drop_missing(values);
  if (values.empty()) return false;
  sort_numbers(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  const bool small = values.front() > -20 && values.back() < 20;
  if (!small && find_unit(curve.unit) != nullptr) return false;
  if (small && well.depth == nullptr && values.size() > 1 &&
      std::ranges::all_of(values, [](double value) { return value == std::floor(value); }))
    return true;
  const auto outside =
      std::ranges::count_if(values, [&](double value) { return range.excludes(value); });
  return outside > 3 && 4 * outside > std::ssize(values);
}

// The unit that these values show, or else the label.
std::string evident_unit(const Well& well, Readings& readings, const Variable& variable) {
  const LogKind* kind = find_log_kind(variable.name);
  const LogKind::Nature nature = kind == nullptr ? LogKind::kPlain : kind->nature;
  const Unit* label = find_unit(readings.unit);
  const auto may_be = [&](Unit::Measure measure) {
    return readings.unit.empty() || (label != nullptr && label->measure == measure);
  };
  // Zeros fill gaps, and are the same in every unit; 99 and the like stand for a null.
  const auto quantile = [&](std::vector<double> values, double share, double most = HUGE_VAL) {
    const PhysicalRange range = range_of(variable, "");
    std::erase_if(
        values, [&](double value) { return value == 0 || value >= most || range.excludes(value); });
    return lower_quantile(std::move(values), share);
  };
  constexpr double kNoRock = 90;
  const bool is_porosity = variable.role == Variable::kPorosity;
  if ((nature == LogKind::kNeutron || is_porosity) &&
      (may_be(Unit::kFraction) || (is_porosity && label == nullptr))) {
    const double high = quantile(readings.values, 0.9, kNoRock);
    const auto bracket = [](double top) {
      return std::tuple(top > kMostPorosity, top >= 1, top > kMostFraction);
    };
    if (bracket(high) != bracket(lower_quantile(readings.values, 0.9))) readings.revised = true;
    if (high > kMostFraction || (high > kMostPorosity && nature != LogKind::kNeutron)) return "%";
    // Tight core can lie below 1%, but a whole neutron log does not.
    if (nature == LogKind::kNeutron) return high < 1 ? "v/v" : readings.unit;
    if (std::isnan(high) || (label != nullptr && label->size < 1)) return readings.unit;
    if (well.well_column != nullptr &&
        quantile(readings.curve->values, 0.9, kNoRock) > kMostFraction) {
      fail(
          "{0}: {1} is in percent in other wells, but in {2} it may be tight rock or a fraction; "
          "say which with units: {{{1}: {{\"{2}\": UNIT}}}}",
          well.sheet->file, readings.curve->name, well.name);
    }
    return "v/v";
  }
  if (nature == LogKind::kDensity && may_be(Unit::kDensity)) {
    const double median = quantile(readings.values, 0.5);
    if (!std::isnan(median)) return median > 100 ? "kg/m3" : "g/cm3";
  } else if (nature == LogKind::kSonic && may_be(Unit::kSlowness)) {
    // No rock is as fast as 130 us/m.
    const double median = quantile(readings.values, 0.5);
    if (median < (label == nullptr ? 140 : 130)) return "us/ft";
    if (median > 190 && label == nullptr) return "us/m";
  } else if (kind == find_log_kind("CALI") && may_be(Unit::kLength)) {
    const double median = quantile(readings.values, 0.5);
    if (median > 100) return "mm";
    if (median < 15 && median > 3 && label == nullptr) return "in";
  } else if (kind == find_log_kind("DRHO") && may_be(Unit::kDensity)) {
    if (quantile(readings.values, 0.75) - quantile(readings.values, 0.25) > 2) return "kg/m3";
  } else if (kind == nullptr && may_be(Unit::kFraction) && range_of(variable, "v/v").high < 2) {
    const double high = quantile(readings.values, 0.9);
    if (high > kMostFraction) return "%";
    if (high <= 1 && label == nullptr &&
        (well.well_column == nullptr || well.rows.size() >= 10 ||
         quantile(sample_of(*readings.curve), 0.9) <= 1))
      return "v/v";
  }
  return readings.unit;
}

}  // namespace

void settle_unit(const Well& well, const Variable& variable, Readings& readings,
                 std::vector<std::string>& notes) {
  const std::string evident = evident_unit(well, readings, variable);
  if (find_unit(evident) == find_unit(readings.unit)) return;
  const LogKind* kind = find_log_kind(variable.name);
  const bool is_guessed = kind == nullptr && variable.role != Variable::kPorosity;
  if (is_guessed && is_another_quantity(well, *readings.curve, range_of(variable, ""))) return;
  const bool is_labelled = !readings.unit.empty();
  // The unit of a curve that no formula reads matters only when it is converted, which is noted.
  const bool is_plain = is_guessed || (kind != nullptr && kind->nature == LogKind::kPlain);
  if (is_labelled || !is_plain) {
    notes.push_back(fmt::format(
        "{}: {} {} but is plainly in {}, and is read so", well.name, readings.curve->name,
        is_labelled ? "is labelled " + readings.unit : "has no unit", evident));
  }
  const bool is_sonic = kind != nullptr && kind->nature == LogKind::kSonic;
  if (is_plain || (is_labelled && (is_sonic || find_unit(readings.unit) == nullptr)))
    readings.unit_revised = true;
  readings.unit = evident;
}

void clear_impossible(const Well& well, const Variable& variable, Readings& readings,
                      std::vector<std::string>& notes) {
  const PhysicalRange range = range_of(variable, readings.unit);
  const auto is_impossible = [&](double value) { return range.excludes(value); };
  std::vector<double>& values = readings.values;
  const auto first = std::ranges::find_if(values, is_impossible);
  if (first == values.end()) return;
  if (is_another_quantity(well, *readings.curve, range)) {
    notes.push_back(
        fmt::format("{}: {} has not the range that its name suggests, so it is taken "
                    "to be rescaled or another quantity, and is read as it stands",
                    well.sheet->file, readings.curve->name));
    return;
  }
  notes.push_back(
      fmt::format("{}: {} has {} that it cannot physically have, read as missing; the first is {}",
                  well.sheet->where(well.rows[first - values.begin()]), readings.curve->name,
                  counted(std::ranges::count_if(values, is_impossible), "value"), *first));
  std::ranges::replace_if(values, is_impossible, NAN);
  // Such a value has no logarithm, and so was never used.
  if (!variable.logarithmic) readings.revised = true;
}

}  // namespace memeplex
