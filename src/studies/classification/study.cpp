#include "studies/classification/study.h"

#include "base/yaml.h"
#include "models/model_rows.h"
#include "models/rough/cut_table.h"
#include "models/stage.h"
#include "stats/confusion.h"
#include "studies/classification/probabilities.h"
#include "studies/classification/settings.h"
#include "studies/fits/trial.h"

namespace memeplex {
namespace {

// Reducts of the whole table; then each model, on all inputs and on the reduct that each method
// finds in its training rows, under every validation and on all rows.
class Classification final : public Study {
 public:
  Classification(const Options& options, const std::filesystem::path& folder)
      : settings_(options, folder), dataset_(settings_.dataset), discretizer_(settings_.cuts) {
    for (const ReductEntry& reduct : settings_.reducts)
      plans_.push_back({nullptr, &reduct, nullptr});
    for (const ValidationEntry* validation : settings_.all_validations()) {
      for (const ClassifierEntry& model : settings_.models) {
        plans_.push_back({&model, nullptr, validation});
        if (!model.model->reads_inputs()) continue;
        for (const ReductEntry& reduct : settings_.reducts)
          plans_.push_back({&model, &reduct, validation});
      }
    }
  }

  Manifest manifest() const override {
    Manifest manifest{.study = "classification", .settings = to_yaml(settings_.written())};
    manifest.declare(classification_layout());
    FitData data;
    manifest.texts = describe_dataset(dataset_, data);
    manifest.data = Record::of(data);
    for (const auto& [model, reduct, validation] : plans_) {
      Series& series = manifest.series.emplace_back(
          settings_.series(model == nullptr ? reduct->label : fit_label(*model, reduct),
                           settings_.parts(model, reduct),
                           model == nullptr ? reduct->kind->revision : model->kind->revision,
                           validation, model == nullptr));
      if (model == nullptr && reduct->is_random()) series.runs = settings_.runs;
    }
    return manifest;
  }

  Workload workload(std::size_t series) const override {
    const auto& [model, reduct, validation] = plans_[series];
    Workload load{.seconds = 1e-8 * static_cast<double>(dataset_.rows()),
                  .place = model != nullptr ? &model->options.all() : &reduct->options.all()};
    if (reduct != nullptr) {
      load.follows = earlier_search(plans_[series]);
      if (!load.follows) load.seconds += reduct->seconds(dataset_);
      load.run_bytes = reduct->run_bytes(dataset_);
      load.record_bytes = reduct->record_bytes();
    }
    if (model == nullptr) return load;
    const TrainingCost cost = model->model->cost(dataset_);
    load.seconds += cost.seconds;
    load.run_bytes += cost.bytes;
    const auto row_bytes = static_cast<double>(
        sizeof(HeldOutRow) + sizeof(double) * dataset_.target_variable.labels.size());
    load.record_bytes += validation == nullptr ? 8 * cost.stored_numbers
                                               : row_bytes * settings_.held_out_rows(validation);
    return load;
  }

  const Setting& size_setting() const override { return settings_.repeats_setting; }
  double measure_seconds(std::size_t series, const Stop& /*stop*/) override {
    return TimingTask().seconds_of(*this, series);
  }

  std::optional<Record> run(Task& task) override {
    const Stopwatch timer;
    const Plan& plan = plans_[task.series];
    const std::vector<Subset> subsets = settings_.subsets(plan.validation, task.run);
    const RowList training = rows_in(subsets, Subset::kTrain);
    ClassificationRun run;
    ReductSearch search;
    // A checkpoint holds what the stages before have found, and then the current stage's own state.
    Stage stage(task, task.saved.state, [&](Archive& archive) {
      archive(search);
      for (const Attributes& set : search.reducts.sets)
        require_among(archive, set, dataset_.input_count);
    });
    if (plan.reduct != nullptr && search.reducts.sets.empty()) {
      std::optional<ReductSearch> found = task.followed.empty()
                                              ? find_reducts(plan, training, task.run, stage, run)
                                              : stored_search(task.followed);
      if (!found) return std::nullopt;
      search = std::move(*found);
      stage.state.clear();
    }
    set_search(run, search);
    if (plan.model != nullptr) {
      TrainingSet set{dataset_, training, all_inputs(dataset_),
                      settings_.key(plan.model->kind->name, plan.validation, task.run)};
      if (plan.reduct != nullptr)
        set.inputs.assign(search.reducts.sets[0].begin(), search.reducts.sets[0].end());
      std::optional<ClassifierState> fit = plan.model->model->train(set, stage, stage.state);
      if (!fit) return std::nullopt;
      score(*plan.model, *fit, subsets, run);
      if (plan.validation == nullptr && !plan.model->model->takes_missing()) {
        std::vector<std::size_t> logs = fit->inputs;
        std::erase_if(logs, [&](std::size_t v) { return !dataset_.variables[v].labels.empty(); });
        fit->missing_logs = MissingLogs(dataset_, training, logs);
      }
      // A model may hold much of its training data, and only the final one is used again.
      set_classifier(run, plan.validation == nullptr
                              ? *fit
                              : ClassifierState{
                                    .inputs = fit->inputs, .trials = fit->trials, .log = fit->log});
    }
    run.seconds = timer.seconds();
    return Record::of(run);
  }

 private:
  struct Plan {
    const ClassifierEntry* model;       // null for a search alone
    const ReductEntry* reduct;          // null for a model on all inputs
    const ValidationEntry* validation;  // null for all rows
  };

  // A fit on all rows would repeat the first run of its method's own series.
  std::optional<std::size_t> earlier_search(const Plan& plan) const {
    if (plan.model == nullptr || plan.validation != nullptr || plan.reduct->lists_all())
      return std::nullopt;
    return plan.reduct - settings_.reducts.data();
  }

  // The first search of a method also gives `run` the core and the cuts.
  std::optional<ReductSearch> find_reducts(const Plan& plan, const RowList& rows,
                                           std::uint64_t number, Stage& stage,
                                           ClassificationRun& run) {
    // Every search of all rows has the same table.
    std::optional<CutTable> own;
    std::optional<CutTable>& cut = plan.validation == nullptr ? whole_table_ : own;
    if (!cut) cut.emplace(dataset_, rows, discretizer_);
    std::optional<Reducts> found = plan.reduct->search(
        cut->table, plan.model != nullptr,
        settings_.key(plan.reduct->kind->name, plan.validation, number), stage, stage.state);
    if (!found) return std::nullopt;
    if (plan.model == nullptr && number == 0) {
      for (const std::uint32_t attribute : find_core(cut->table)) run.core.push_back(attribute + 1);
      for (std::size_t input = 0; input < cut->cuts.size(); ++input) {
        for (const double value : cut->cuts[input])
          run.cuts.push_back({static_cast<double>(input + 1), value});
      }
    }
    const auto count = static_cast<double>(rows.size());
    return ReductSearch{*found, static_cast<double>(found->positive) / count,
                        static_cast<double>(cut->table.full_positive()) / count};
  }

  void score(const ClassifierEntry& entry, const ClassifierState& fit,
             const std::vector<Subset>& subsets, ClassificationRun& run) const {
    if (!entry.model->can_restore(fit))
      fail("{} gave a fitted state that could not be restored", entry.kind->name);
    const std::size_t classes = dataset_.target_variable.labels.size();
    const auto [predicted, probabilities, notes] = ModelRows(dataset_).apply(*entry.model, fit);
    if (predicted.size() != dataset_.rows())
      fail("{} did not predict a class for each row", entry.kind->name);
    for (const double place : predicted) {
      if (!(place >= 0 && place < static_cast<double>(classes)))
        fail("{} predicted class {}, but they count from 0 to {}", entry.kind->name, place,
             classes - 1);
    }
    Confusion confusion(classes);
    for (const std::uint32_t row : rows_in(subsets, Subset::kTrain))
      confusion.add(dataset_.target[row], predicted[row]);
    run.training = confusion.counts;
    run.predictions = held_out_rows(dataset_, subsets, predicted, 1);
    if (run.predictions.empty()) return;
    require_probabilities(probabilities, classes, dataset_.rows(), entry.kind->name);
    run.probabilities = held_out_probabilities(probabilities, subsets);
  }

  ClassificationSettings settings_;
  const Dataset& dataset_;
  Discretizer discretizer_;
  std::vector<Plan> plans_;  // of each series
  std::optional<CutTable> whole_table_;
};

}  // namespace

std::unique_ptr<Study> make_classification(const Options& options, const fs::path& folder) {
  return std::make_unique<Classification>(options, folder);
}

}  // namespace memeplex
