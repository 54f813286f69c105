#include "wells/readings.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "stats/quantiles.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/physical_range.h"
#include "wells/rows.h"
#include "wells/zero_fill.h"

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

// Whether the density log leaves no room for pores.
bool is_tight(const Well& well) {
  constexpr double kQuartz = 2.65;
  const auto density =
      std::ranges::find(well.sheet->curves, find_log_kind("RHOB"),
                        [](const Curve& curve) { return find_log_kind(curve.name); });
  if (density == well.sheet->curves.end()) return false;
  const double median = lower_quantile(pick_rows(density->values, well.rows), 0.5);
  return (median > 100 ? median / 1000 : median) >= kQuartz;
}

// A row at which percentages give way to fractions or the reverse. The level must jump about a
// hundredfold and stay, where a tight bed is thin or has gradual edges.
std::optional<std::size_t> change_of_unit(const std::vector<double>& values) {
  constexpr std::size_t kLeastRows = 10;
  RowList rows;
  for (std::uint32_t row = 0; row < values.size(); ++row) {
    if (values[row] > 0 && values[row] <= 100) rows.push_back(row);
  }
  const std::vector<double> positive = pick_rows(values, rows);
  const auto is_fraction = [](double value) { return value <= 1; };
  std::vector<double> fractions, others;
  std::optional<std::size_t> change;
  for (auto first = positive.begin(), end = first; first != positive.end(); first = end) {
    end = std::find_if_not(first, positive.end(), is_fraction);
    const std::vector<double> run(first, end);
    const bool at_top = first == positive.begin();
    const bool at_base = end == positive.end();
    const bool lasts =
        run.size() >= kLeastRows && (at_top || at_base || 10 * run.size() >= rows.size());
    if (lasts && std::ranges::min(run) < std::ranges::max(run) &&
        (at_top || first[-1] > 10 * run.front()) && (at_base || *end > 10 * run.back())) {
      fractions.insert(fractions.end(), first, end);
      if (!change && !(at_top && at_base)) change = rows[(at_top ? end : first) - positive.begin()];
    } else {
      if (!at_base) ++end;
      others.insert(others.end(), first, end);
    }
  }
  const double ratio = lower_quantile(others, 0.5) / lower_quantile(fractions, 0.5);
  return others.size() >= kLeastRows && ratio > 30 && ratio < 300 ? change : std::nullopt;
}

// The unit that these values show, or else the label. `doubt` says why they leave it open.
std::string evident_unit(const Well& well, Readings& readings, const Variable& variable,
                         std::string& doubt) {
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
    // Tight core can lie below 1%, but a whole neutron log does so only in salt or dense rock.
    if (nature == LogKind::kNeutron) {
      if (!(high < 1)) return readings.unit;
      if (label == nullptr || label->size == 1 || (high <= kMostPorosity && !is_tight(well)))
        return "v/v";
      doubt = fmt::format("is labelled {}, but in {} it may be tight rock or a fraction",
                          readings.unit, well.name);
      return readings.unit;
    }
    if (std::isnan(high) || (label != nullptr && label->size < 1)) return readings.unit;
    if (well.well_column != nullptr &&
        quantile(readings.curve->values, 0.9, kNoRock) > kMostFraction) {
      doubt = fmt::format(
          "is in percent in other wells, but in {} it may be tight rock or a fraction", well.name);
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
    // Water takes 189 us/ft, and only mud with gas in it is slower.
    if (median > (label == nullptr ? 190 : 220)) return "us/m";
    if (median > 190 && label == find_unit("us/ft"))
      doubt = fmt::format("is labelled {}, but in {} it is slower than water, and may be in us/m",
                          readings.unit, well.name);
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

// Empty if the values leave no doubt.
std::string question_on_unit(const Well& well, const Variable& variable, const Readings& readings,
                             const std::string& evident, const std::string& doubt) {
  const std::string& name = readings.curve->name;
  if (!doubt.empty()) {
    return fmt::format("{0}: {1} {2}; say which with units: {{{1}: {{\"{3}\": UNIT}}}}",
                       well.sheet->file, name, doubt, well.name);
  }
  if (find_unit(evident) != find_unit("%") || range_of(variable, "v/v").high >= 2) return "";
  const std::optional<std::size_t> row = change_of_unit(readings.values);
  if (!row) return "";
  return fmt::format(
      "{0}: {1} seems to change between percent and fractions here; put it in one unit, or if it "
      "is all in percent say so with units: {{{1}: {{\"{2}\": \"%\"}}}}",
      well.sheet->where(well.rows[*row]), name, well.name);
}

void relabel(const Well& well, const Variable& variable, const std::string& evident,
             Readings& readings, std::vector<std::string>& notes) {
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

}  // namespace

std::string settle_unit(const Well& well, const Variable& variable, Readings& readings,
                        std::vector<std::string>& notes) {
  std::string doubt;
  const std::string evident = evident_unit(well, readings, variable, doubt);
  std::string question = question_on_unit(well, variable, readings, evident, doubt);
  if (question.empty()) {
    relabel(well, variable, evident, readings, notes);
  } else {
    notes.push_back(question);
  }
  return question;
}

void clear_impossible(const Well& well, const Variable& variable, Readings& readings,
                      std::vector<std::string>& notes) {
  const PhysicalRange range = range_of(variable, readings.unit);
  if (well.depth != nullptr && !range.excludes(0) && std::ranges::count(readings.values, 0) > 0 &&
      !is_another_quantity(well, *readings.curve, range))
    clear_zero_fill(well, variable, readings, notes);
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
