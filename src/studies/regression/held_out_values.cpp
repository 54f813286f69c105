#include "studies/regression/held_out_values.h"

#include "base/text.h"
#include "studies/fits/layouts.h"
#include "studies/fits/stored_logs.h"

namespace memeplex {

HeldOutValues::HeldOutValues(const Report& report)
    : target(stored_variables(report.manifest()).back()),
      fits_(report.results()),
      error_unit_(target_unit(report)) {}

void HeldOutValues::append(std::vector<Value>& values, const HeldOutWell& well) const {
  std::map<const Record*, PredictionLimits> limits;
  for (const HeldOutWell::Place& place : well.places) {
    const Record& fit = fits_(*place.fit);
    const std::span<const HeldOutRow> rows = fit[&FitRun::predictions];
    if (place.index >= rows.size()) refuse_stored_model();
    const HeldOutRow& row = rows[place.index];
    const PredictionLimits& estimate = limits.try_emplace(&fit, fit, fits_.possible).first->second;
    values.push_back({place.depth, row.measured, estimate(row), row.subset()});
  }
}

std::vector<HeldOutValues::Value> HeldOutValues::of(const std::vector<HeldOutWell>& wells) const {
  std::vector<Value> values;
  for (const HeldOutWell& well : wells) append(values, well);
  return values;
}

ScoredWell HeldOutValues::scored(const HeldOutWell& well) const {
  std::vector<Value> values;
  append(values, well);
  TargetPicture picture{target};
  Errors errors;
  for (const Value& value : values) {
    errors.add(value.measured, value.estimate.value);
    picture.predicted.depths.push_back(value.depth);
    picture.predicted.values.push_back(in_own_unit(target, value.estimate.value));
    picture.measured.values.push_back(in_own_unit(target, value.measured));
    picture.p10.push_back(in_own_unit(target, value.estimate.p10));
    picture.p90.push_back(in_own_unit(target, value.estimate.p90));
  }
  picture.measured.depths = picture.predicted.depths;
  if (std::ranges::all_of(picture.p10, [](double p10) { return std::isnan(p10); })) {
    picture.p10.clear();
    picture.p90.clear();
  }
  picture.thin();
  return {
      std::move(picture), errors.rmse(),
      std::string(trim(fmt::format("RMSE {} {}", format_number(errors.rmse(), 3), error_unit_)))};
}

}  // namespace memeplex
