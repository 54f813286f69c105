#include "studies/regression/study.h"

#include <fmt/ranges.h>

#include "base/yaml.h"
#include "studies/fits/trial.h"
#include "studies/regression/auto_fit.h"
#include "studies/regression/auto_tables.h"
#include "studies/regression/fitter.h"
#include "studies/regression/tables.h"

namespace memeplex {
namespace {

// Every model under every validation, and then on all rows. A costly selection has series of its
// own, ahead of the models that use it.
class Regression final : public Study {
 public:
  Regression(const Options& options, const std::filesystem::path& folder)
      : settings_(options, folder), dataset_(settings_.dataset) {
    const std::vector<const ValidationEntry*> validations = settings_.all_validations();
    const bool shares_selection = settings_.select && settings_.select->is_costly();
    for (const ValidationEntry* validation : validations) {
      if (shares_selection) plans_.push_back({nullptr, validation});
    }
    for (std::size_t v = 0; v < validations.size(); ++v) {
      for (const ModelEntry& model : settings_.models) {
        plans_.push_back({&model, validations[v]});
        if (shares_selection && reads_inputs(model)) plans_.back().selection = v;
      }
    }
  }

  Manifest manifest() const override {
    Manifest manifest{.study = "regression", .settings = to_yaml(settings_.written())};
    describe_regression(dataset_, check_wells(dataset_, all_rows(dataset_), all_inputs(dataset_)),
                        manifest);
    for (const Plan& plan : plans_) {
      Setting parts = Setting::map();
      if (const ModelEntry* model = plan.model) {
        parts.put("model", model->identity());
        // The first revision selected before it cut the inner folds.
        if (settings_.inner_selection(*model)) parts.put("revision", Setting::of("2"));
      }
      manifest.series.push_back(
          settings_.series(plan.model == nullptr ? "wrapper" : plan.model->label, parts,
                           plan.validation, plan.model == nullptr));
    }
    return manifest;
  }

  Workload workload(std::size_t series) const override {
    const Plan& plan = plans_[series];
    const std::size_t inputs = dataset_.input_count;
    const auto rows = static_cast<double>(dataset_.rows());
    const auto cells = rows * static_cast<double>(dataset_.variables.size() + 3);
    if (plan.model == nullptr) {
      return {settings_.select->seconds(inputs, dataset_.rows()), inputs, 64 * cells,
              24 * static_cast<double>(inputs * inputs), &settings_.select->resolved};
    }
    const std::optional<Selection> inner = settings_.inner_selection(*plan.model);
    return {.seconds = 2e-8 * cells + plan.model->seconds(inputs, dataset_.rows()) +
                       (inner ? kEnsembleFolds * inner->seconds(inputs, dataset_.rows()) : 0),
            .run_bytes = 64 * cells + plan.model->bytes(inputs),
            .record_bytes = 40 * settings_.held_out_rows(plan.validation) +
                            8 * static_cast<double>(plan.model->most_weights(inputs) + 1000),
            .place = &plan.model->options.all(),
            .follows = plan.selection};
  }

  const Setting& size_setting() const override { return settings_.repeats_setting; }

  double measure_seconds(std::size_t series, const Stop& /*stop*/) override {
    TimingTask trial;
    if (plans_[series].selection) trial.followed = selection_record({{0}}, 0);
    return trial.seconds_of(*this, series);
  }

  std::optional<Record> run(Task& task) override {
    const Stopwatch timer;
    const Plan& plan = plans_[task.series];
    const std::vector<Subset> subsets = settings_.subsets(plan.validation, task.run);
    const auto key_of = [&](std::string_view name) {
      return settings_.key(name, plan.validation, task.run);
    };
    const Fitter fitter(settings_, subsets);
    if (plan.model == nullptr) {
      const std::optional<SelectedFeatures> chosen =
          fitter.choose_inputs(key_of("select"), task, task.saved.state);
      return chosen ? std::optional(selection_record(*chosen, timer.seconds())) : std::nullopt;
    }
    SelectedFeatures chosen;
    if (!task.followed.empty()) {
      chosen.inputs = stored_inputs(task.followed);
    } else if (reads_inputs(*plan.model)) {
      // A costly selection gets here only if it is another shard's.
      Unpausable at_one_go;
      chosen = *fitter.choose_inputs(key_of("select"), at_one_go, {});
      chosen.subsets.clear();
    }
    const std::optional<Fit> fit = fitter.fit(
        *plan.model, std::move(chosen), key_of(plan.model->kind->name), task, task.saved.state);
    return fit ? std::optional(regression_record(*fit, dataset_, subsets, timer.seconds()))
               : std::nullopt;
  }

 private:
  struct Plan {
    const ModelEntry* model;            // null for a selection
    const ValidationEntry* validation;  // null for the final fit
    std::optional<std::size_t> selection;
  };

  static bool reads_inputs(const ModelEntry& model) {
    return model.kind->family != ModelKind::kMean && model.kind->family != ModelKind::kDensity;
  }

  RegressionSettings settings_;
  const Dataset& dataset_;
  std::vector<Plan> plans_;  // of each series
};

}  // namespace

std::unique_ptr<Study> make_regression(const Options& options, const fs::path& folder) {
  return std::make_unique<Regression>(options, folder);
}

}  // namespace memeplex
