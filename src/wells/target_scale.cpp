#include "wells/target_scale.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "simd/elementary.h"
#include "stats/quantiles.h"
#include "tabular/units.h"

namespace memeplex {
namespace {

bool spans_decades(const Variable& target) {
  const std::string bare = bare_name(target.name);
  if (is_logarithm_name(target.name) || is_difference_name(target.name) ||
      bare.starts_with("log") || bare.starts_with("ln"))
    return false;
  if (const Unit* unit = find_unit(target.unit))
    return unit->measure == Unit::kPermeability || unit->measure == Unit::kResistivity;
  // With a unit of something else, RS may be a gas-oil ratio.
  const LogKind* kind = target.unit.empty() ? find_log_kind(target.name) : nullptr;
  return (kind != nullptr && kind->nature == LogKind::kResistivity) ||
         is_permeability_name(target.name) || bare.find("permeab") != std::string::npos ||
         bare.find("resistiv") != std::string::npos;
}

std::string wanted_scale(const Options& data, const std::string& target) {
  const Setting* given = data.has("scale") ? &data["scale"] : nullptr;
  if (given != nullptr && given->is_map()) given = given->find(target);
  return given == nullptr ? "auto"
                          : Option::choice("scale", {"auto", "log", "linear"}, "").spell(*given);
}

}  // namespace

void set_target_scale(Dataset& dataset, const Options& data) {
  Variable& target = dataset.target_variable;
  const std::string scale = wanted_scale(data, target.name);
  if (scale == "linear" || (scale == "auto" && !spans_decades(target))) return;
  std::vector<double> positive = dataset.target;
  std::erase_if(positive, [](double value) { return value < DBL_MIN; });
  const double least = std::ranges::min(dataset.target);
  if (least < 0 || positive.empty()) {
    if (scale == "auto") return;
    data["scale"].refuse("{} has {}, so it has no logarithm; use scale: linear", target.name,
                         least < 0 ? fmt::format("values down to {}", least) : "only zeros");
  }

  // A zero lies below what could be measured, and so counts as half of the least that was. A
  // formula may give 1e-30 for it, which would outweigh all other rows.
  const Quantiles measured(std::move(positive));
  const double floor = std::max({measured.at(0) / 2, 1e-9 * measured.at(0.99), DBL_MIN});
  std::size_t raised = 0;
  for (double& value : dataset.target) {
    raised += value < floor ? 1 : 0;
    value = std::max(value, floor);
  }
  take_logarithms(dataset.target);
  target.logarithmic = true;
  dataset.notes.push_back(fmt::format(
      "{}: is learnt as its logarithm, so errors are in decades{}", target.name,
      raised == 0 ? ""
                  : fmt::format("; it counts as {:.3g} in the {} where it is 0 or less than that",
                                floor, counted(raised, "row"))));
}

double antilogarithm(double logarithm, int digits) {
  if (std::isnan(logarithm)) return NAN;
  const double value = portable_exp(logarithm * std::numbers::ln10);
  return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

}  // namespace memeplex
