#include "studies/classification/study.h"

#include "base/yaml.h"
#include "models/stage.h"
#include "studies/classification/record.h"
#include "studies/classification/tables.h"
#include "studies/fits/trial.h"

namespace memeplex {
namespace {

// Reducts of the whole table; then each model, on all inputs and on the reduct that each method
// finds in its training rows, under every validation and on all rows.
class Classification final : public Study {
 public:
  Classification(const Options& options, const std::filesystem::path& folder)
      : settings_(options, folder), dataset_(settings_.dataset), cutter_(settings_.cuts) {
    for (const ReductEntry& reduct : settings_.reducts)
      plans_.push_back({nullptr, &reduct, nullptr});
    for (const ValidationEntry* validation : settings_.all_validations()) {
      for (const ClassifierEntry& model : settings_.models) {
        plans_.push_back({&model, nullptr, validation});
        if (model.is_baseline()) continue;
        for (const ReductEntry& reduct : settings_.reducts)
          plans_.push_back({&model, &reduct, validation});
      }
    }
  }

  Manifest manifest() const override {
    Manifest manifest{.study = "classification", .settings = to_yaml(settings_.written())};
    describe_classification(dataset_, manifest);
    for (const auto& [model, reduct, validation] : plans_) {
      Series& series = manifest.series.emplace_back(
          settings_.series(model == nullptr ? reduct->label : fit_label(*model, reduct),
                           settings_.parts(model, reduct), validation, model == nullptr));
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
    load.record_bytes += 40 * settings_.held_out_rows(validation);
    if (model->is_baseline()) return load;
    const auto rows = static_cast<double>(std::min(dataset_.rows(), model->options.whole("rows")));
    const auto columns = static_cast<double>(dataset_.input_count * (1 + model->windows.size()));
    load.seconds += 1e-8 * rows * std::min(rows, 1e4) * (10 + columns);
    load.run_bytes += 2e8 + 32 * columns * static_cast<double>(dataset_.rows());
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
    // A checkpoint holds what the stages before have found, and then the current stage's own state.
    Stage stage(task, task.saved.state, [&](Archive& archive) {
      archive(run);
      for (const Attributes& set : run.reducts.sets)
        require_among(archive, set, dataset_.input_count);
    });
    if (plan.reduct != nullptr && run.reducts.sets.empty()) {
      if (!task.followed.empty()) {
        run = stored_search(task.followed);
      } else if (!find_reducts(plan, training, task.run, stage, run)) {
        return std::nullopt;
      }
      stage.state.clear();
    }
    if (plan.model != nullptr && !fit(plan, subsets, training, stage, run)) return std::nullopt;
    return classification_record(run, timer.seconds());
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

  bool find_reducts(const Plan& plan, const RowList& rows, std::uint64_t number, Stage& stage,
                    ClassificationRun& run) {
    // Every search of all rows has the same table.
    std::optional<CutTable> own;
    std::optional<CutTable>& cut = plan.validation == nullptr ? whole_table_ : own;
    if (!cut) cut.emplace(dataset_, rows, cutter_);
    std::optional<Reducts> found = plan.reduct->search(
        cut->table, plan.model != nullptr,
        settings_.key(plan.reduct->kind->name, plan.validation, number), stage, stage.state);
    if (!found) return false;
    run.reducts = std::move(*found);
    run.dependency = static_cast<double>(run.reducts.positive) / static_cast<double>(rows.size());
    run.full_dependency =
        static_cast<double>(cut->table.full_positive()) / static_cast<double>(rows.size());
    if (plan.model == nullptr && number == 0) {
      run.core = find_core(cut->table);
      run.cuts = cut->cuts;
    }
    return true;
  }

  bool fit(const Plan& plan, const std::vector<Subset>& subsets, const RowList& training,
           Stage& stage, ClassificationRun& run) const {
    std::vector<std::size_t> inputs = all_inputs(dataset_);
    if (plan.reduct != nullptr)
      inputs.assign(run.reducts.sets[0].begin(), run.reducts.sets[0].end());
    std::optional<Classifier> classifier =
        fit_classifier(*plan.model, dataset_, training, inputs, stage, stage.state);
    if (!classifier) return false;
    const std::vector<double> predicted = classify(*classifier, dataset_, all_rows(dataset_));
    Confusion confusion(dataset_.target_variable.labels.size());
    for (const std::uint32_t row : training) confusion.add(dataset_.target[row], predicted[row]);
    run.training = confusion.counts;
    run.predictions = held_out_table(dataset_, subsets, predicted, 1);
    // A machine holds much of its training data, and only the final one is used again.
    run.classifier = plan.validation == nullptr
                         ? std::move(*classifier)
                         : Classifier{classifier->inputs, {}, classifier->trials};
    return true;
  }

  ClassificationSettings settings_;
  const Dataset& dataset_;
  Cutter cutter_;
  std::vector<Plan> plans_;  // of each series
  std::optional<CutTable> whole_table_;
};

}  // namespace

std::unique_ptr<Study> make_classification(const Options& options, const fs::path& folder) {
  return std::make_unique<Classification>(options, folder);
}

}  // namespace memeplex
