#include "studies/regression/limits.h"
#include "base/yaml.h"
#include "wells/physical_range.h"

namespace memeplex {

namespace {

Range possible_values(const std::string& name, const std::string& unit, const Setting& data,
                      const CurveQuantiles& quantiles) {
  const Setting* quantity = data.find("quantity");
  const PhysicalRange range =
      physical_range(name, unit, quantity != nullptr && quantity->text == "porosity", quantiles);
  return {range.low, range.high};
}

}  // namespace

Range possible_values(const Dataset& dataset, const Setting& data) {
  const Variable& target = dataset.target_variable;
  return possible_values(target.name, target.unit, data, target_quantiles(dataset));
}

Range possible_values(const Manifest& manifest) {
  // The quantiles over all wells come first, and the target's are the last of them.
  const auto quantiles = manifest.data[&FitData::log_quantiles];
  const std::vector<std::string>& variables = manifest.text("variables");
  if (quantiles.size() < variables.size()) fail("the stored statistics of the logs are damaged");
  return possible_values(variables.back(), manifest.text("variable_units").back(),
                         parse_yaml(manifest.settings, "the stored settings").at("data"),
                         quantiles[variables.size() - 1]);
}

PredictionLimits::PredictionLimits(const RegressorState& fit, Range possible)
    : interval_{.scaling = {.target = fit.scaling.target},
                .interval = fit.interval,
                .limits = fit.limits} {
  const Range plausible = fit.scaling.target.widened();
  limits_ = {possible.hold(plausible.low), possible.hold(plausible.high)};
}

Estimate PredictionLimits::operator()(double output) const {
  const double value = hold(output);
  const auto [p10, p90] = interval_.interval_at(value);
  return {value, hold(p10), hold(p90)};
}

}  // namespace memeplex
