#include "studies/fits/final_model.h"

#include <set>

#include "models/model_rows.h"
#include "studies/regression/final_fits.h"
#include "studies/regression/limits.h"
#include "studies/regression/scores.h"
#include "wells/target_scale.h"

namespace memeplex {
namespace {

// To about seven digits of the largest, which keeps the file readable.
void round_off(std::vector<double>& values, Range usual) {
  const double largest = std::max(std::abs(usual.low), std::abs(usual.high));
  double scale = 1;
  while (largest * scale < 1e6 && scale < 1e22) scale *= 10;
  for (double& value : values) value = std::round(value * scale) / scale + 0.0;
}

// The mean of one or more fits.
class FinalRegression final : public FinalModel {
 public:
  FinalRegression(const Manifest& manifest, const std::string& label,
                  const std::vector<const Record*>& fits)
      : unit_(manifest.text("variable_units").back()),
        is_logarithmic_(has_log_target(manifest)),
        regressor_(StoredKinds(manifest.settings, regressor_kinds()).make(label)) {
    const PossibleValues possible = possible_values(manifest);
    for (const Record* fit : fits)
      fits_.push_back({stored_regressor(*fit, regressor_.get()), {*fit, possible}});
  }

  std::vector<std::size_t> variables() const override {
    std::set<std::size_t> all;
    for (const Stored& fit : fits_) all.insert(fit.model.inputs.begin(), fit.model.inputs.end());
    return {all.begin(), all.end()};
  }

  bool takes_gaps() const override {
    const RegressorState& first = fits_[0].model;
    return regressor_->takes_missing() || regressor_->reach(first.arrays) ||
           !first.missing_logs.empty();
  }

  std::vector<Window> windows() const override {
    std::vector<Window> all;
    for (const Stored& fit : fits_) {
      all.insert(all.end(), fit.model.windows.begin(), fit.model.windows.end());
      if (const auto reach = regressor_->reach(fit.model.arrays)) all.push_back({*reach, *reach});
    }
    return all;
  }

  std::vector<Curve> predict(const WellLogs& logs, std::vector<std::string>& notes) const override {
    Curve predicted{{"_PRED", unit_}};
    Curve low{{"_P10", unit_, "", "A tenth of the measured values are expected below this"}};
    Curve high{{"_P90", unit_, "", "A tenth of the measured values are expected above this"}};
    const auto count = static_cast<double>(fits_.size());
    for (const auto& [model, estimate] : fits_) {
      const Estimates outputs =
          ModelRows(logs, filled_columns(logs, *regressor_, model.missing_logs))
              .apply(*regressor_, model);
      for (Curve* curve : {&predicted, &low, &high}) curve->values.resize(logs.rows);
      if (notes.empty()) notes = outputs.notes;
      for (std::size_t row = 0; row < logs.rows; ++row) {
        const auto [value, p10, p90] = estimate(outputs.values.at(0)[row], outputs.widths[row]);
        predicted.values[row] += value / count;
        low.values[row] += p10 / count;
        high.values[row] += p90 / count;
      }
    }
    const RegressorState& first = fits_[0].model;
    for (Curve* curve : {&predicted, &low, &high}) {
      if (!is_logarithmic_) round_off(curve->values, first.scaling.target);
      for (double& value : curve->values) value = is_logarithmic_ ? antilogarithm(value, 6) : value;
    }
    std::vector<Curve> curves(first.interval.empty() ? 2 : 4);
    curves[1] = flag(logs, predicted.values);
    curves[0] = std::move(predicted);
    if (!first.interval.empty()) {
      curves[2] = std::move(low);
      curves[3] = std::move(high);
    }
    return curves;
  }

 private:
  struct Stored {
    RegressorState model;
    PredictionLimits estimate;
  };

  Curve flag(const WellLogs& logs, const std::vector<double>& predicted) const {
    std::map<std::size_t, Range> seen;  // by any of the fits
    for (const auto& [model, estimate] : fits_) {
      for (std::size_t i = 0; i < model.inputs.size(); ++i) {
        if (!model.window(i).is_point()) continue;
        const Range own = model.scaling.inputs[i];
        Range& range = seen.try_emplace(model.inputs[i], own).first->second;
        range = {std::min(range.low, own.low), std::max(range.high, own.high)};
      }
    }
    Curve flag{{"_FLAG", "", "", "1 where an input is outside its training range"},
               std::vector<double>(logs.rows)};
    for (const auto& [variable, range] : seen) {
      const std::vector<double> values = logs.means(variable, {});
      for (std::size_t row = 0; row < logs.rows; ++row) {
        if (range.excludes(values[row])) flag.values[row] = 1;
      }
    }
    for (std::size_t row = 0; row < logs.rows; ++row) {
      if (std::isnan(predicted[row])) flag.values[row] = NAN;
    }
    return flag;
  }

  std::string unit_;
  bool is_logarithmic_;
  std::unique_ptr<Regressor> regressor_;
  std::vector<Stored> fits_;
};

}  // namespace

std::unique_ptr<FinalModel> final_regression_model(const Results& results, const Series& series) {
  auto model = std::make_unique<FinalRegression>(results.manifest(), series.labels[kModelLabel],
                                                 final_fits_of(results, series).fits);
  model->warning = baseline_warning(results, series.labels[kModelLabel]);
  return model;
}

}  // namespace memeplex
