#include "wells/physical_range.h"

#include <algorithm>
#include <cfloat>

#include "stats/quantiles.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

constexpr double kAny = HUGE_VAL;
constexpr double kPositive = DBL_MIN;

struct Limits {
  std::optional<Unit::Measure> measure;  // in whose first unit they are; none if they suit any
  PhysicalRange physical, readable;
};

Limits limits_of_log(std::string_view log) {
  static constexpr std::pair<std::string_view, Limits> kLogs[] = {
      {"GR", {Unit::kGamma, {0, 5000}, {0, 5000}}},
      {"RHOB", {Unit::kDensity, {1, 5}, {0.5, 8}}},
      {"NPHI", {Unit::kFraction, {-0.15, 1}, {-0.25, 1.5}}},
      {"DT", {Unit::kSlowness, {30, 300}, {25, 900}}},
      {"DTS", {Unit::kSlowness, {50, 1500}, {25, 2500}}},
      {"CALI", {{}, {0, kAny}, {kPositive, 5000}}},
      {"DRHO", {Unit::kDensity, {-2, 2}, {-2, 2}}},
      {"PEF", {{}, {0, kAny}, {kPositive, 900}}},
      {"SP", {Unit::kPotential, {}, {-5000, 5000}}},
      // Stripping the spectrum leaves small negative readings.
      {"THOR", {{}, {0, kAny}, {-9, kAny}}},
      {"URAN", {{}, {0, kAny}, {-9, kAny}}},
      {"POTA", {{}, {0, 100}, {-1, 100}}}};
  for (const auto& [name, limits] : kLogs) {
    if (name == log) return limits;
  }
  return {};
}

Limits limits_of(std::string_view name, const Unit* unit, bool is_porosity) {
  if (const LogKind* kind = find_log_kind(name)) {
    return kind->nature == LogKind::kResistivity ? Limits{{}, {0, kAny}, {kPositive, kAny}}
                                                 : limits_of_log(kind->names[0]);
  }
  if (is_difference_name(name)) return {};
  // These are codes, although `predict` names them after its target.
  if (!is_porosity && (has_word(name, " flag ") || name.find("_LOGS") != std::string_view::npos))
    return {};
  if (is_apparent_porosity_name(name)) return {Unit::kFraction, {-0.25, 1}, {-0.5, 1.5}};
  if (is_porosity || is_porosity_name(name))
    return {Unit::kFraction, {0, 1}, {is_core_name(name) ? 0 : -0.05, 1}};
  if (is_saturation_or_volume_name(name)) return {Unit::kFraction, {0, 1}, {-0.25, 1.25}};
  if (is_logarithm_name(name)) return {};
  if (is_permeability_name(name)) return {{}, {0, kAny}, {0, kAny}};
  if (unit == nullptr) return {};
  switch (unit->measure) {
    case Unit::kFraction:
      return {Unit::kFraction, {0, 1}, {}};
    case Unit::kPermeability:
    case Unit::kResistivity:
      return {{}, {0, kAny}, {0, kAny}};
    case Unit::kDensity:
    case Unit::kSlowness:
    case Unit::kPerLength:
      return {{}, {0, kAny}, {}};
    default:
      return {};
  }
}

// With no unit, the range spans those in which such a curve is given. A unit of another measure,
// such as the counts of a neutron tool, says that the limits are not this curve's.
PhysicalRange in_unit(PhysicalRange range, const Limits& limits, std::string_view label) {
  if (!limits.measure) return range;
  if (const Unit* unit = find_unit(label); unit != nullptr && unit->measure == limits.measure)
    return {range.low / unit->size, range.high / unit->size};
  if (!label.empty()) return {};
  const double smallest = limits.measure == Unit::kFraction   ? find_unit("%")->size
                          : limits.measure == Unit::kDensity  ? find_unit("kg/m3")->size
                          : limits.measure == Unit::kSlowness ? find_unit("us/m")->size
                                                              : 1;
  return {std::min(range.low, range.low / smallest), range.high / smallest};
}

}  // namespace

PhysicalRange physical_range(std::string_view name, std::string_view unit, bool is_porosity,
                             std::span<const double> measured) {
  const Limits limits = limits_of(name, find_unit(unit), is_porosity);
  if (unit.empty() && limits.measure == Unit::kFraction &&
      lower_quantile({measured.begin(), measured.end()}, 0.9) <= 1.5)
    unit = "v/v";
  const PhysicalRange range = in_unit(limits.physical, limits, unit);
  const auto outside =
      std::ranges::count_if(measured, [&](double value) { return range.excludes(value); });
  return 4 * outside > std::ssize(measured) ? PhysicalRange() : range;
}

PhysicalRange readable_range(std::string_view name, std::string_view unit, bool is_porosity) {
  const Limits limits = limits_of(name, find_unit(unit), is_porosity);
  return in_unit(limits.readable, limits, unit);
}

}  // namespace memeplex
