#include "studies/regression/fitter.h"

#include "models/least_squares.h"
#include "studies/regression/auto_fit.h"
#include "tabular/units.h"

namespace memeplex {

Samples Fitter::training_rows(const std::vector<std::size_t>& variables) const {
  return samples_of(settings_.dataset, rows_in(subsets_, Subset::kTrain), variables);
}

std::optional<SelectedFeatures> Fitter::choose_inputs(Key key, Pausable& job,
                                                      std::string_view state) const {
  SelectedFeatures all{all_inputs(settings_.dataset)};
  if (!settings_.select) return all;
  return settings_.select->choose(training_rows(all.inputs), key, job, state);
}

// The formula is a straight line, so it is stored as a linear model.
Model Fitter::density_formula() const {
  const Dataset& dataset = settings_.dataset;
  Model model{{*dataset.density}};
  model.learn_scaling(training_rows(model.inputs));
  const double to_grams =
      unit_factor(dataset.variables[*dataset.density].unit, "g/cm3").value_or(1);
  const double matrix = settings_.data.number("matrix_density");
  const auto porosity = [&](double density) {
    return (matrix - to_grams * density) / (matrix - settings_.data.number("fluid_density"));
  };
  Range& density = model.input_ranges[0];
  if (!(density.high > density.low)) density = {0, 3 / to_grams};
  model.target_range = {0, unit_factor("v/v", dataset.target_variable.unit).value_or(1)};
  model.bounded = true;
  model.weights = {porosity(density.low), porosity(density.high) - porosity(density.low)};
  return model;
}

std::optional<Fit> Fitter::fit(const ModelEntry& entry, SelectedFeatures chosen, Key key,
                               Pausable& job, std::string_view state) const {
  const ModelKind::Family family = entry.kind->family;
  if (family == ModelKind::kDensity) return Fit{density_formula()};
  const RowList training = rows_in(subsets_, Subset::kTrain);
  if (family == ModelKind::kAuto) {
    const bool is_final = training.size() == subsets_.size();
    return fit_auto(settings_.dataset, training, std::move(chosen),
                    settings_.inner_selection(entry), entry.windows, is_final, key, job, state);
  }
  Fit fit{{chosen.inputs}, std::move(chosen)};
  const Samples scaled = fit.model.learn_scaling(training_rows(fit.model.inputs));
  if (entry.kind->is_baseline()) {
    fit.model.weights =
        ridge_weights(scaled, family == ModelKind::kRidge ? entry.options.number("penalty") : 1);
    return fit;
  }
  std::optional<Trained> trained =
      entry.train(scaled, settings_.dataset, training, key, job, state);
  if (!trained) return std::nullopt;
  // Away from its training rows a network can give anything, such as a porosity of -300%.
  fit.model.bounded = true;
  fit.model.hidden = trained->hidden;
  fit.model.weights = trained->weights;
  fit.trained = std::move(*trained);
  return fit;
}

}  // namespace memeplex
