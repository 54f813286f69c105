#include "studies/regression/estimator.h"

#include "base/yaml.h"
#include "wells/physical_range.h"

namespace memeplex {

Range possible_values(const Manifest& manifest) {
  const Setting settings = parse_yaml(manifest.settings, "the stored settings");
  const Setting* quantity = settings.at("data").find("quantity");
  // The quantiles over all wells come first, and the target's are the last of them.
  const std::span<const double> quantiles = manifest.data[kLogQuantiles];
  const std::size_t end = manifest.text("variables").size() * (kQuantileSteps + 1);
  if (quantiles.size() < end) fail("the stored statistics of the logs are damaged");
  const PhysicalRange range =
      physical_range(manifest.text("variables").back(), manifest.text("variable_units").back(),
                     quantity != nullptr && quantity->text == "porosity",
                     quantiles.first(end).last(kQuantileSteps + 1));
  return {range.low, range.high};
}

Estimator::Estimator(const Record& fit, Range possible) : band_(stored_band(fit)) {
  const Range plausible = band_.target_range.widened();
  limits_ = {possible.hold(plausible.low), possible.hold(plausible.high)};
}

Estimate Estimator::operator()(double output) const {
  const double value = limits_.hold(output);
  const auto [p10, p90] = band_.band_at(value);
  return {value, limits_.hold(p10), limits_.hold(p90)};
}

}  // namespace memeplex
