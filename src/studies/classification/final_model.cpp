#include "studies/fits/final_model.h"

#include "studies/classification/probabilities.h"
#include "studies/classification/tables.h"
#include "studies/fits/model_entry.h"

namespace memeplex {
namespace {

class FinalClassifier final : public FinalModel {
 public:
  FinalClassifier(std::unique_ptr<Classifier> classifier, const Record& record,
                  std::vector<std::string> classes)
      : classifier_(std::move(classifier)),
        fit_(stored_classifier(record, classifier_.get())),
        reach_(classifier_->reach(fit_.arrays)),
        classes_(std::move(classes)) {}

  std::vector<std::size_t> variables() const override { return fit_.inputs; }
  bool may_lack(std::size_t variable) const override {
    return std::ranges::any_of(fit_.features, [&](const Feature& one) {
      return one.variable == variable && one.matches(NAN);
    });
  }
  bool takes_gaps() const override {
    return classifier_->takes_missing() || reach_ || !fit_.missing_logs.empty();
  }
  std::vector<Window> windows() const override {
    std::vector<Window> all(fit_.features.size());
    std::ranges::transform(fit_.features, all.begin(), &Feature::window);
    if (reach_) all.push_back({*reach_, *reach_});
    return all;
  }

  std::vector<Curve> predict(const WellLogs& logs, std::vector<std::string>& notes) const override {
    Curve flag{{"_FLAG", "", "", "1 where an input is unlike any in training"},
               std::vector<double>(logs.rows)};
    std::vector<bool> logged(logs.rows, fit_.features.empty());
    WellLogs filled = logs;
    if (!classifier_->takes_missing()) fit_.missing_logs.fill(filled);
    const auto source = [&](std::size_t variable, Window window) {
      std::vector<double> values = (may_lack(variable) ? logs : filled).means(variable, window);
      for (std::size_t row = 0; row < logs.rows; ++row)
        logged[row] = logged[row] || !std::isnan(values[row]);
      return values;
    };
    const Columns x = encode(fit_.features, source, &flag.values);
    Estimates estimates = reach_ ? classifier_->estimate(fit_.arrays, logs)
                                 : Estimates{classifier_->probabilities(fit_, x, logs.rows)};
    notes = estimates.notes;
    Columns& probabilities = estimates.values;
    require_probabilities(probabilities, classes_.size(), logs.rows, "the stored model");
    Curve predicted{
        {"_PRED"},
        reach_ ? likeliest_classes(probabilities) : classifier_->predict(fit_, x, logs.rows)};
    for (std::size_t row = 0; row < logs.rows; ++row) {
      if (!logged[row]) predicted.values[row] = flag.values[row] = NAN;
    }
    std::vector<Curve> curves =
        probability_curves(std::move(probabilities), classes_, predicted.values);
    curves.insert(curves.begin(), {predicted, flag});
    return curves;
  }

 private:
  std::unique_ptr<Classifier> classifier_;
  ClassifierState fit_;
  std::optional<double> reach_;
  std::vector<std::string> classes_;
};

}  // namespace

std::unique_ptr<FinalModel> final_classification_model(const Results& results,
                                                       const Series& series) {
  const StoredKinds kinds(results.manifest().settings, classifier_kinds());
  auto model = std::make_unique<FinalClassifier>(
      kinds.make(series.labels[kModelLabel]), results.records(series)[0],
      stored_variables(results.manifest()).back().labels);
  model->warning = majority_warning(results, series.labels[kModelLabel]);
  return model;
}

}  // namespace memeplex
