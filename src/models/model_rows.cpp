#include "models/model_rows.h"

namespace memeplex {

ModelRows::ModelRows(const Dataset& dataset)
    : dataset_(&dataset),
      rows_(dataset.rows()),
      column_(std::bind_front(&Dataset::column, &dataset)) {}

ModelRows::ModelRows(const WellLogs& logs, ColumnSource column)
    : logs_(&logs), rows_(logs.rows), column_(std::move(column)) {}

std::optional<Estimates> ModelRows::from_wells(const Model& model, const ModelArrays& fit) const {
  if (!model.reach(fit)) return std::nullopt;
  if (logs_ != nullptr) return model.estimate(fit, *logs_);
  return model.estimate(fit, WholeLogs(*dataset_).get());
}

Estimates ModelRows::apply(const Regressor& regressor, const RegressorState& fit) const {
  if (std::optional<Estimates> whole = from_wells(regressor, fit.arrays)) return std::move(*whole);
  Columns x(fit.inputs.size());
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = column_(fit.inputs[i], fit.window(i));
  Estimates estimates;
  estimates.values.push_back(regressor.predict(fit, std::move(x), rows_));
  estimates.widths.assign(rows_, 1);
  return estimates;
}

Classes ModelRows::apply(const Classifier& classifier, const ClassifierState& fit) const {
  if (std::optional<Estimates> whole = from_wells(classifier, fit.arrays))
    return {likeliest_classes(whole->values), std::move(whole->values), std::move(whole->notes)};
  const Columns x = encode(fit.features, column_);
  return {classifier.predict(fit, x, rows_), classifier.probabilities(fit, x, rows_)};
}

ColumnSource filled_columns(const WellLogs& logs, const Model& model, const MissingLogs& missing) {
  if (model.takes_missing() || missing.empty()) return std::bind_front(&WellLogs::means, &logs);
  return [&logs, &missing, filled = std::make_shared<std::optional<WellLogs>>()](
             std::size_t variable, Window window) {
    if (!*filled) missing.fill(filled->emplace(logs));
    return (*filled)->means(variable, window);
  };
}

}  // namespace memeplex
