#include <algorithm>
#include <numeric>

#include "core/clock.h"
#include "core/yaml.h"
#include "data/units.h"
#include "learning/grey.h"
#include "learning/least_squares.h"
#include "studies/regression_record.h"
#include "studies/regression_settings.h"
#include "studies/regression_tables.h"

namespace memeplex {
namespace {

// Lets a trial run for a moment and notes how far it got.
class Trial final : public Pausable {
 public:
  bool pause_wanted(double progress) override {
    share = progress;
    return timer.seconds() > 0.05 && progress > 0;
  }
  bool checkpoint(const std::function<Bytes()>& /*state*/) override { return false; }

  Stopwatch timer;
  double share = 0;
};

// Every model under every validation, and then on all rows. A series is one such pair.
class Regression final : public Study {
 public:
  Regression(const Options& options, const std::filesystem::path& folder)
      : settings_(options, folder),
        dataset_(settings_.dataset),
        repeats_setting_(options["repeats"]) {}

  Manifest manifest() const override {
    Manifest manifest{.study = "regression", .settings = to_yaml(settings_.written())};
    describe_regression(dataset_, manifest);
    for (std::size_t s = 0; s < (settings_.validations.size() + 1) * settings_.models.size(); ++s) {
      const ModelEntry& model = model_of(s);
      const ValidationEntry* validation = validation_of(s);
      const std::string label = validation == nullptr ? kFinalFit : validation->label;
      const Setting identity = settings_.identity(model, validation);
      Record facts;
      facts.add(static_cast<double>(folds_of(s)));
      manifest.series.push_back({identity.fingerprint(Key(0)).value(),
                                 validation == nullptr ? 1 : settings_.repeats * folds_of(s),
                                 fmt::format("{} ({})", model.label, label),
                                 to_flow_yaml(identity),
                                 {model.label, label},
                                 facts});
    }
    return manifest;
  }

  Workload workload(std::size_t series) const override {
    const ModelEntry& model = model_of(series);
    const auto rows = static_cast<double>(dataset_.rows());
    const auto cells = rows * static_cast<double>(dataset_.variables.size() + 3);
    const std::size_t weights =
        Architecture{dataset_.input_count, model.backprop.hidden}.weight_count();
    const double held_out =
        validation_of(series) == nullptr
            ? 0
            : rows / static_cast<double>(std::max<std::size_t>(3, folds_of(series)));
    return {.seconds = 2e-8 * cells +
                       training_seconds(model.backprop, dataset_.input_count, dataset_.rows()),
            .run_bytes = 48 * cells + 24 * static_cast<double>(weights * weights) +
                         (model.backprop.swarm ? model.backprop.swarm->bytes(weights) : 0),
            .record_bytes = 32 * held_out + 8 * static_cast<double>(weights + 200),
            .place = &model.options.all()};
  }

  const Setting& size_setting() const override { return repeats_setting_; }

  double measure_seconds(std::size_t series) override {
    Trial trial;
    const bool finished = fit(series, 0, held_out_in(series, 0), trial, {}).has_value();
    return trial.timer.seconds() / (finished ? 1 : trial.share);
  }

  std::optional<Record> run(Task& task) override {
    const Stopwatch timer;
    const std::vector<bool> held_out = held_out_in(task.series, task.run);
    const std::optional<Fit> fitted = fit(task.series, task.run, held_out, task, task.saved.state);
    if (!fitted) return std::nullopt;
    return regression_record(*fitted, dataset_, held_out, timer.seconds());
  }

 private:
  const ModelEntry& model_of(std::size_t series) const {
    return settings_.models[series % settings_.models.size()];
  }

  // Null for the final fit.
  const ValidationEntry* validation_of(std::size_t series) const {
    const std::size_t index = series / settings_.models.size();
    return index < settings_.validations.size() ? &settings_.validations[index] : nullptr;
  }

  std::size_t folds_of(std::size_t series) const {
    return validation_of(series) == nullptr ? 1 : validation_of(series)->validation.folds();
  }

  std::vector<bool> held_out_in(std::size_t series, std::uint64_t run) const {
    const ValidationEntry* entry = validation_of(series);
    if (entry == nullptr) return std::vector<bool>(dataset_.rows());
    return entry->validation.held_out(
        run % folds_of(series), Key(settings_.seed).with("split").with(run / folds_of(series)));
  }

  // The only way in which a fit sees the data, so it cannot see a held-out row.
  Samples training_rows(const std::vector<std::size_t>& variables,
                        const std::vector<bool>& held_out) const {
    const auto kept = [&](const std::vector<double>& column) {
      std::vector<double> values;
      values.reserve(column.size());
      for (std::size_t row = 0; row < column.size(); ++row) {
        if (!held_out[row]) values.push_back(column[row]);
      }
      return values;
    };
    Samples samples{.y = kept(dataset_.target)};
    for (const std::size_t variable : variables)
      samples.x.push_back(kept(dataset_.columns[variable]));
    return samples;
  }

  void choose_inputs(Fit& fit, const std::vector<bool>& held_out) const {
    std::vector<std::size_t>& inputs = fit.model.inputs;
    inputs.resize(dataset_.input_count);
    std::iota(inputs.begin(), inputs.end(), 0);
    if (!settings_.select) return;
    const Options& select = *settings_.select;
    fit.grades = grey_grades(training_rows(inputs, held_out), select.number("resolution"),
                             select.flag("either_sign"));
    std::ranges::stable_sort(inputs, std::greater(),
                             [&](std::size_t input) { return fit.grades[input]; });
    inputs.resize(select.whole("keep"));
    std::ranges::sort(inputs);
  }

  // The formula is a straight line, so it is stored as a linear model.
  void fit_density(Model& model, const std::vector<bool>& held_out) const {
    model.inputs = {*dataset_.density};
    model.learn_scaling(training_rows(model.inputs, held_out));
    const double to_grams =
        unit_factor(dataset_.variables[*dataset_.density].unit, "g/cm3").value_or(1);
    const auto porosity = [&](double density) {
      return (settings_.matrix_density - to_grams * density) /
             (settings_.matrix_density - settings_.fluid_density);
    };
    Range& density = model.input_ranges[0];
    if (!(density.high > density.low)) density = {0, 3 / to_grams};
    model.target_range = {0, unit_factor("v/v", dataset_.target_variable.unit).value_or(1)};
    model.bounded = true;
    model.weights = {porosity(density.low), porosity(density.high) - porosity(density.low)};
  }

  std::optional<Fit> fit(std::size_t series, std::uint64_t run, const std::vector<bool>& held_out,
                         Pausable& job, std::string_view state) const {
    const ModelEntry& entry = model_of(series);
    const ModelKind::Family family = entry.kind->family;
    Fit fit;
    if (family == ModelKind::kDensity) {
      fit_density(fit.model, held_out);
      return fit;
    }
    if (family != ModelKind::kMean) choose_inputs(fit, held_out);
    const Samples scaled = fit.model.learn_scaling(training_rows(fit.model.inputs, held_out));
    if (family != ModelKind::kNetwork) {
      fit.model.weights =
          ridge_weights(scaled, family == ModelKind::kRidge ? entry.options.number("penalty") : 1);
      return fit;
    }
    const ValidationEntry* validation = validation_of(series);
    const Key key = Key(settings_.seed)
                        .with(entry.kind->name)
                        .with(validation == nullptr ? kFinalFit : validation->name)
                        .with(run);
    std::optional<Trained> trained = train_network(entry.backprop, scaled, key, job, state);
    if (!trained) return std::nullopt;
    // Away from its training rows a network can give anything, such as a porosity of -300%.
    fit.model.bounded = true;
    fit.model.hidden = entry.backprop.hidden;
    fit.model.weights = std::move(trained->weights);
    fit.curve = std::move(trained->curve);
    return fit;
  }

  RegressionSettings settings_;
  const Dataset& dataset_;
  Setting repeats_setting_;
};

}  // namespace

StudyKind regression_kind() {
  return {
      "regression",
      "models that predict a curve, such as porosity, from well logs",
      RegressionSettings::options(),
      [](const Options& options, const std::filesystem::path& folder) -> std::unique_ptr<Study> {
        return std::make_unique<Regression>(options, folder);
      },
      regression_tables(),
      {"training", "predictions"},
      [](const Results& results) {
        return Verdict{{"summary"},
                       baseline_warning(results, results.manifest().series[0].labels[kModelLabel])};
      }};
}

}  // namespace memeplex
