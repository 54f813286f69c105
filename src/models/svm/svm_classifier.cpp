#include "base/entries.h"
#include "models/classifier.h"
#include "wells/folds.h"

namespace memeplex {

namespace {

constexpr std::size_t kTuningFolds = 4;
constexpr std::size_t kMostTuningRows = 2500;  // whose kernel takes 100 MB

std::vector<double> read_positive_list(const Options& options, const char* name,
                                       Setting& resolved) {
  std::vector<double> values;
  if (!options.has(name)) return values;
  for (const Setting& item : options[name].as_list()) {
    values.push_back(item.as_number());
    if (!(values.back() >= 1e-9 && values.back() <= 1e9)) item.refuse("must be from 1e-9 to 1e9");
  }
  resolved.put(name,
               list_of(values, [](double value) { return Setting::of(fmt::format("{}", value)); }));
  return values;
}

// A machine with no features, which gives the commonest class.
Svm constant_machine(const TrainingSet& set) {
  return Svm::train(encoded_rows({}, set.dataset, set.rows), NAN, NAN, false);
}

class MachineClassifier : public Classifier {
 public:
  std::vector<double> predict(const ClassifierState& fit, const Columns& x,
                              std::size_t rows) const override {
    return fit.svm.predict(x, rows);
  }
  bool can_restore(const ClassifierState& fit) const override {
    return fit.svm.is_whole(fit.features.size());
  }
};

class SvmClassifier final : public MachineClassifier {
 public:
  void configure(const ModelSetup& setup) override {
    const Options& options = setup.options;
    tuning_ = {read_positive_list(options, "cost", setup.resolved),
               read_positive_list(options, "gamma", setup.resolved), options.flag("balanced")};
    windows_ = read_windows(setup);
    by_rank_ = options.text("scaling") == "rank";
    most_rows_ = options.whole("rows");
  }

  TrainingCost cost(const Dataset& dataset) const override {
    const auto rows = static_cast<double>(std::min(dataset.rows(), most_rows_));
    const auto columns = static_cast<double>(dataset.input_count * (1 + windows_.size()));
    return {.seconds = 1e-8 * rows * std::min(rows, 1e4) * (10 + columns),
            .bytes = 2e8 + 32 * columns * static_cast<double>(dataset.rows()),
            .stored_numbers = rows * columns};
  }

  std::optional<ClassifierState> train(const TrainingSet& set, Pausable& job,
                                       std::string_view checkpoint) const override {
    const Dataset& dataset = set.dataset;
    ClassifierState fit{set.inputs,
                        learn_features(dataset, set.inputs, windows_, by_rank_, set.rows)};
    if (fit.features.empty()) {
      fit.svm = constant_machine(set);
      return fit;
    }
    const RowList used = thinned(set.rows, most_rows_);
    const RowList tuned_on = thinned(used, kMostTuningRows);
    std::optional<std::vector<SvmTrial>> trials = tuning_.run(
        encoded_rows(fit.features, dataset, tuned_on), inner_folds(dataset, tuned_on, kTuningFolds),
        1 / static_cast<double>(count_sources(fit.features)), job, checkpoint);
    if (!trials) return std::nullopt;
    fit.trials = std::move(*trials);
    fit.svm = Svm::train(encoded_rows(fit.features, dataset, used), fit.trials[0].cost,
                         fit.trials[0].gamma, tuning_.balanced);
    return fit;
  }

 private:
  SvmTuning tuning_;
  std::vector<Window> windows_;
  bool by_rank_ = true;
  std::size_t most_rows_ = 0;
};

class MajorityClassifier final : public MachineClassifier {
 public:
  TrainingCost cost(const Dataset& /*dataset*/) const override { return {}; }
  bool reads_inputs() const override { return false; }

  std::optional<ClassifierState> train(const TrainingSet& set, Pausable& /*job*/,
                                       std::string_view /*checkpoint*/) const override {
    std::vector<double> shares(set.dataset.target_variable.labels.size());
    for (const std::uint32_t row : set.rows)
      shares.at(static_cast<std::size_t>(set.dataset.target[row])) += 1;
    for (double& share : shares) share /= static_cast<double>(set.rows.size());
    return ClassifierState{.svm = constant_machine(set), .arrays = {shares}};
  }

  // A fit of 0.1.0 has no shares.
  Columns probabilities(const ClassifierState& fit, const Columns& /*x*/,
                        std::size_t rows) const override {
    Columns columns;
    for (const std::vector<double>& shares : fit.arrays) {
      for (const double share : shares) columns.emplace_back(rows, share);
    }
    return columns;
  }
};

}  // namespace

ClassifierKind svm_kind() {
  const char* tried = "a number, or a list to try";
  return {"svm",
          "a support vector machine with a Gaussian kernel, on all inputs and on each reduct",
          {Option::structured("cost", Option::kAbsent, tried,
                              "C, the price of a row within the margin; by default searched"),
           Option::structured("gamma", Option::kAbsent, tried,
                              "of the kernel, on standardised inputs; by default searched"),
           window_options()[0], window_options()[1],
           Option::choice("scaling", {"rank", "standard"},
                          "numbers enter by their rank among the training rows, or by their value"),
           Option::flag("balanced", false, "weigh each class alike, however rare"),
           Option::whole("rows", "20000", 10, 10'000'000,
                         "most training rows; more are thinned evenly")},
          [] { return std::make_unique<SvmClassifier>(); }};
}

ClassifierKind majority_kind() {
  return {.name = "majority",
          .help = "baseline: the commonest class of the training rows",
          .make = [] { return std::make_unique<MajorityClassifier>(); },
          .baseline = Baseline::kConstant};
}

}  // namespace memeplex
