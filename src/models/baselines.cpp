#include "models/least_squares.h"
#include "models/networks/network_regressors.h"
#include "tabular/units.h"

namespace memeplex {

namespace {

// These regressors are straight lines, which are networks with no hidden layer.

class RidgeRegressor : public NetworkRegressor {
 public:
  void configure(const ModelSetup& setup) override {
    if (setup.options.has("penalty")) penalty_ = setup.options.number("penalty");
  }

  TrainingCost cost(const Dataset& dataset) const override {
    const auto weights = static_cast<double>(dataset.input_count + 1);
    return {1e-10 * static_cast<double>(dataset.rows()) * weights * weights, 24 * weights * weights,
            weights};
  }

  std::optional<RegressorState> train(const TrainingSet& set, Pausable& /*job*/,
                                      std::string_view /*checkpoint*/) const override {
    RegressorState fit{set.inputs};
    fit.network.weights = ridge_weights(fit.scaling.learn(set.samples()), penalty_);
    return fit;
  }

 private:
  double penalty_ = 1;
};

class MeanRegressor final : public RidgeRegressor {
 public:
  bool reads_inputs() const override { return false; }
};

class DensityPorosity final : public NetworkRegressor {
 public:
  void configure(const ModelSetup& setup) override {
    if (!setup.dataset.density) {
      setup.options.all().refuse(
          "the density formula needs a density log, and porosity as the target; see data.quantity");
    }
    matrix_ = setup.data.number("matrix_density");
    fluid_ = setup.data.number("fluid_density");
  }

  TrainingCost cost(const Dataset& /*dataset*/) const override { return {}; }
  bool reads_inputs() const override { return false; }

  std::optional<RegressorState> train(const TrainingSet& set, Pausable& /*job*/,
                                      std::string_view /*checkpoint*/) const override {
    const Dataset& dataset = set.dataset;
    RegressorState fit{{*dataset.density}};
    fit.scaling.learn(samples_of(dataset, set.rows, fit.inputs));
    const double to_grams =
        unit_factor(dataset.variables[*dataset.density].unit, "g/cm3").value_or(1);
    const auto porosity = [&](double density) {
      return (matrix_ - to_grams * density) / (matrix_ - fluid_);
    };
    Range& density = fit.scaling.inputs[0];
    if (!(density.high > density.low)) density = {0, 3 / to_grams};
    fit.scaling.target = {0, unit_factor("v/v", dataset.target_variable.unit).value_or(1)};
    fit.network = {
        .bounded = true,
        .weights = {porosity(density.low), porosity(density.high) - porosity(density.low)}};
    return fit;
  }

 private:
  double matrix_ = 0, fluid_ = 0;
};

}  // namespace

RegressorKind mean_kind() {
  return {.name = "mean",
          .help = "baseline: the mean of the training rows",
          .make = [] { return std::make_unique<MeanRegressor>(); },
          .baseline = Baseline::kConstant};
}

RegressorKind ridge_kind() {
  return {.name = "ridge",
          .help = "baseline: linear regression",
          .options = {Option::number("penalty", "1", 1e-6, 1e12,
                                     "on the squared slopes of standardised inputs")},
          .make = [] { return std::make_unique<RidgeRegressor>(); },
          .baseline = Baseline::kSimple};
}

RegressorKind density_kind() {
  return {.name = "density",
          .help = "baseline for porosity: (matrix - RHOB) / (matrix - fluid)",
          .make = [] { return std::make_unique<DensityPorosity>(); },
          .baseline = Baseline::kSimple,
          .suits = [](const Dataset& dataset) { return dataset.density.has_value(); }};
}

}  // namespace memeplex
