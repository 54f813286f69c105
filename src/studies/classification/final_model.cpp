#include "studies/fits/final_model.h"

#include "models/model_rows.h"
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
    const ColumnSource filled = filled_columns(logs, *classifier_, fit_.missing_logs);
    const ColumnSource source = [&](std::size_t variable, Window window) {
      return may_lack(variable) ? logs.means(variable, window) : filled(variable, window);
    };
    Classes found = ModelRows(logs, source).apply(*classifier_, fit_);
    notes = found.notes;
    require_probabilities(found.probabilities, classes_.size(), logs.rows, "the stored model");
    Curve predicted{{"_PRED"}, std::move(found.predicted)};
    Curve flag{{"_FLAG", "", "", "1 where an input is unlike any in training"},
               unusual_rows(fit_.features, source, logs.rows)};
    for (std::size_t row = 0; row < logs.rows; ++row) {
      if (std::isnan(flag.values[row])) predicted.values[row] = NAN;
    }
    std::vector<Curve> curves =
        probability_curves(std::move(found.probabilities), classes_, predicted.values);
    curves.insert(curves.begin(), std::move(flag));
    curves.insert(curves.begin(), std::move(predicted));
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
