#include "studies/regression/limits.h"
#include "base/yaml.h"
#include "wells/physical_range.h"

namespace memeplex {

namespace {

PossibleValues possible_values(const Variable& target, const Setting& data,
                               const CurveQuantiles& quantiles) {
  if (target.logarithmic) return {{-HUGE_VAL, HUGE_VAL}, true};
  const Setting* quantity = data.find("quantity");
  const PhysicalRange range = physical_range(
      target.name, target.unit, quantity != nullptr && quantity->text == "porosity", quantiles);
  return {{range.low, range.high}};
}

}  // namespace

PossibleValues possible_values(const Dataset& dataset, const Setting& data) {
  return possible_values(dataset.target_variable, data, target_quantiles(dataset));
}

PossibleValues possible_values(const Manifest& manifest) {
  // The quantiles over all wells come first, and the target's are the last of them.
  const auto quantiles = manifest.data[&FitData::log_quantiles];
  const std::vector<std::string>& variables = manifest.text("variables");
  if (quantiles.size() < variables.size()) fail("the stored statistics of the logs are damaged");
  return possible_values(stored_variables(manifest).back(),
                         parse_yaml(manifest.settings, "the stored settings").at("data"),
                         quantiles[variables.size() - 1]);
}

PredictionLimits::PredictionLimits(const RegressorState& fit, const PossibleValues& possible)
    : interval_{.scaling = {.target = fit.scaling.target},
                .interval = fit.interval,
                .limits = fit.limits} {
  // A range of six decades, widened by itself, would allow a million times the largest value.
  const Range seen = fit.scaling.target;
  const Range plausible =
      possible.are_logarithms ? Range{seen.low - 1, seen.high + 1} : seen.widened();
  limits_ = {possible.physical.hold(plausible.low), possible.physical.hold(plausible.high)};
}

PredictionLimits::PredictionLimits(const Record& fit, const PossibleValues& possible)
    : PredictionLimits(stored_interval(fit), possible) {
  rows_ = fit[&FitRun::predictions];
  widths_ = fit[&RegressionRun::widths];
}

Estimate PredictionLimits::operator()(const HeldOutRow& row) const {
  return (*this)(row.predicted, widths_.empty() ? 1 : widths_[&row - rows_.data()]);
}

Estimate PredictionLimits::operator()(double output, double width) const {
  const double value = hold(output);
  const auto [p10, p90] = interval_.interval_at(value, width);
  return {value, hold(p10), hold(p90)};
}

}  // namespace memeplex
