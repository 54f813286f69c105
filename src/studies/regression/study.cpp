#include "studies/regression/study.h"

#include "base/yaml.h"
#include "models/dataset_check.h"
#include "models/model_rows.h"
#include "models/selection/inner_selection.h"
#include "studies/fits/several_targets.h"
#include "studies/fits/trial.h"
#include "studies/regression/limits.h"
#include "studies/regression/settings.h"

namespace memeplex {
namespace {

Record selection_record(const SelectedFeatures& chosen, double seconds) {
  RegressionRun run = regression_run({chosen.inputs}, chosen);
  run.seconds = seconds;
  return Record::of(run);
}

// Every model under every validation, and then on all rows. A costly selection has series of its
// own, ahead of the models that use it.
class Regression final : public Study {
 public:
  // Its series count from `first_series` on.
  Regression(const Options& options, const DataSettings& of_one_target, std::size_t first_series)
      : settings_(options, of_one_target),
        first_series_(first_series),
        dataset_(settings_.dataset),
        possible_(possible_values(dataset_, settings_.data.all())),
        has_gaps_(dataset_.has_gaps()) {
    const std::vector<const ValidationEntry*> validations = settings_.all_validations();
    const bool shares_selection = settings_.select && settings_.select->is_costly();
    for (const ValidationEntry* validation : validations) {
      if (shares_selection) plans_.push_back({nullptr, validation});
    }
    for (std::size_t v = 0; v < validations.size(); ++v) {
      for (const RegressorEntry& entry : settings_.models) {
        plans_.push_back({&entry, validations[v]});
        if (shares_selection && entry.model->reads_inputs())
          plans_.back().selection = first_series + v;
      }
    }
  }

  std::size_t series_count() const { return plans_.size(); }

  Manifest manifest() const override {
    Manifest manifest{.study = "regression", .settings = to_yaml(settings_.written())};
    manifest.declare(regression_layout());
    RegressionData data;
    manifest.texts = describe_dataset(dataset_, data);
    for (const Misfit& one : check_wells(dataset_, all_rows(dataset_), all_inputs(dataset_))) {
      data.well_check.push_back({static_cast<double>(one.well), static_cast<double>(one.curve + 1),
                                 one.ratio, one.shift, one.at_fault ? 1.0 : 0.0});
    }
    manifest.data = Record::of(data);
    for (const Plan& plan : plans_) manifest.series.push_back(series_of(plan));
    return manifest;
  }

  Workload workload(std::size_t series) const override {
    const Plan& plan = plans_[series - first_series_];
    const std::size_t inputs = dataset_.input_count;
    const auto rows = static_cast<double>(dataset_.rows());
    const auto cells = rows * static_cast<double>(dataset_.variables.size() + 3);
    if (plan.entry == nullptr) {
      return {settings_.select->seconds(inputs, dataset_.rows()), inputs, 64 * cells,
              24 * static_cast<double>(inputs * inputs), &settings_.select->resolved};
    }
    const Regressor& regressor = *plan.entry->model;
    TrainingCost cost = regressor.cost(dataset_);
    if (const FeatureSelection* inner = settings_.inner_selection(*plan.entry))
      cost.seconds += static_cast<double>(regressor.selection_folds()) *
                      inner->seconds(inputs, dataset_.rows());
    return {.seconds = 2e-8 * cells + cost.seconds,
            .run_bytes = 64 * cells + cost.bytes,
            .record_bytes = sizeof(HeldOutRow) * settings_.held_out_rows(plan.validation) +
                            8 * (cost.stored_numbers + 1000),
            .place = &plan.entry->options.all(),
            .follows = plan.selection};
  }

  const Setting& size_setting() const override { return settings_.repeats_setting; }

  double measure_seconds(std::size_t series, const Stop& /*stop*/) override {
    TimingTask trial;
    if (plans_[series - first_series_].selection) trial.followed = selection_record({{0}}, 0);
    return trial.seconds_of(*this, series);
  }

  std::optional<Record> run(Task& task) override {
    const Stopwatch timer;
    const Plan& plan = plans_[task.series - first_series_];
    const std::vector<Subset> subsets = settings_.subsets(plan.validation, task.run);
    const RowList training = rows_in(subsets, Subset::kTrain);
    const auto key_of = [&](std::string_view name) {
      return settings_.key(name, plan.validation, task.run);
    };
    if (plan.entry == nullptr) {
      const std::optional<SelectedFeatures> chosen =
          select_features(training, key_of("select"), task, task.saved.state);
      return chosen ? std::optional(selection_record(*chosen, timer.seconds())) : std::nullopt;
    }

    const Regressor& regressor = *plan.entry->model;
    SelectedFeatures chosen;
    if (!task.followed.empty()) {
      chosen.inputs = stored_inputs(task.followed);
    } else if (regressor.reads_inputs()) {
      // A costly selection gets here only if it is another shard's.
      Unpausable at_one_go;
      chosen = *select_features(training, key_of("select"), at_one_go, {});
      chosen.subsets.clear();
    }
    const FeatureSelection* inner_selection = settings_.inner_selection(*plan.entry);
    const bool estimates = regressor.reads_inputs() && !regressor.takes_missing();
    const MissingLogs missing(dataset_, training,
                              estimates ? chosen.inputs : std::vector<std::size_t>());
    std::optional<Dataset> filled;
    if (has_gaps_ && !regressor.takes_missing()) {
      filled = missing.filled(dataset_);
      // An inner selection looks at all inputs. The density formula is scored on the same rows as
      // the models, so it gets an estimate where it has no density.
      const bool may_read_density = !regressor.reads_inputs() && dataset_.density;
      std::vector<std::size_t> others = all_inputs(dataset_);
      if (may_read_density && dataset_.density == others.size()) others.push_back(others.size());
      if (inner_selection != nullptr || may_read_density)
        filled = MissingLogs(dataset_, training, others).filled(std::move(*filled));
    }
    const Dataset& seen = filled ? *filled : dataset_;
    std::optional<RegressorState> fit = regressor.train(
        {seen, training, chosen.inputs, key_of(plan.entry->kind->name), inner_selection}, task,
        task.saved.state);
    if (!fit) return std::nullopt;
    if (estimates) fit->missing_logs = missing;
    if (fit->scaling.inputs.size() != fit->inputs.size() || !regressor.can_restore(*fit))
      fail("{} gave a fitted state that could not be restored", plan.entry->kind->name);

    RegressionRun run = regression_run(*fit, chosen);
    score(regressor, *fit, seen, subsets, run);
    // `predict` may use an ensemble's fit of a fold, but no other.
    if (plan.validation != nullptr && run.candidates.empty() && run.recipes.empty()) {
      run.model_arrays.clear();
      run.missing_logs.clear();
    }
    run.seconds = timer.seconds();
    return Record::of(run);
  }

 private:
  struct Plan {
    const RegressorEntry* entry;        // null for a feature selection
    const ValidationEntry* validation;  // null for the final fit
    std::optional<std::size_t> selection;
  };

  Series series_of(const Plan& plan) const {
    Setting parts = Setting::map();
    if (plan.entry == nullptr) return settings_.series("wrapper", parts, 1, plan.validation, true);
    parts.put("model", identity_of(*plan.entry));
    // The first revision of the inner selection came before the inner folds were cut.
    if (settings_.inner_selection(*plan.entry) != nullptr) parts = with_revision(parts, 2);
    return settings_.series(plan.entry->label, parts, plan.entry->kind->revision, plan.validation,
                            false);
  }

  // Nothing if the job stopped it.
  std::optional<SelectedFeatures> select_features(const RowList& training, Key key, Pausable& job,
                                                  std::string_view state) const {
    if (!settings_.select) return SelectedFeatures{all_inputs(dataset_)};
    return settings_.select->choose(completed_samples(dataset_, training), key, job, state);
  }

  void score(const Regressor& regressor, const RegressorState& fit, const Dataset& seen,
             const std::vector<Subset>& subsets, RegressionRun& run) const {
    Estimates estimates = ModelRows(seen).apply(regressor, fit);
    std::vector<double>& predicted = estimates.values.at(0);
    // Training errors are of the outputs as they come, like those of stored runs of these settings.
    Errors training;
    for (const std::uint32_t row : rows_in(subsets, Subset::kTrain))
      training.add(dataset_.target[row], predicted[row]);
    set_training_errors(run, training);
    const PredictionLimits limits(fit, possible_);
    for (double& value : predicted) value = limits.hold(value);
    run.predictions = held_out_rows(dataset_, subsets, predicted);
    if (std::ranges::all_of(estimates.widths, [](double width) { return width == 1; })) return;
    for (std::size_t row = 0; row < subsets.size(); ++row) {
      if (subsets[row] != Subset::kTrain) run.widths.push_back(estimates.widths[row]);
    }
  }

  RegressionSettings settings_;
  std::size_t first_series_;
  const Dataset& dataset_;
  PossibleValues possible_;
  bool has_gaps_;
  std::vector<Plan> plans_;  // of each series
};

// The regressions of several targets, one after another.
class Regressions final : public Study {
 public:
  Regressions(const Options& options, const DataSettings& data) : data_(data.given.all()) {
    for (const DataSettings& one : data.by_target()) {
      targets_.push_back(std::make_unique<Regression>(options, one, by_series_.size()));
      by_series_.insert(by_series_.end(), targets_.back()->series_count(), targets_.back().get());
    }
  }

  Manifest manifest() const override {
    std::vector<Manifest> singles;
    singles.reserve(targets_.size());
    for (const auto& target : targets_) singles.push_back(target->manifest());
    return joined_targets(singles, data_);
  }
  Workload workload(std::size_t series) const override {
    return by_series_[series]->workload(series);
  }
  const Setting& size_setting() const override { return targets_[0]->size_setting(); }
  double measure_seconds(std::size_t series, const Stop& stop) override {
    return by_series_[series]->measure_seconds(series, stop);
  }
  std::optional<Record> run(Task& task) override { return by_series_[task.series]->run(task); }

 private:
  Setting data_;
  std::vector<std::unique_ptr<Regression>> targets_;
  std::vector<Regression*> by_series_;
};

}  // namespace

std::unique_ptr<Study> make_regression(const Options& options, const fs::path& folder) {
  const DataSettings data(options["data"], folder);
  if (data.all_targets.size() > 1) return std::make_unique<Regressions>(options, data);
  return std::make_unique<Regression>(options, data, 0);
}

}  // namespace memeplex
