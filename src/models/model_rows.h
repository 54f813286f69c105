#pragma once

#include "models/classifier.h"
#include "models/regressor.h"

namespace memeplex {

struct Classes {
  std::vector<double> predicted;
  Columns probabilities;           // of each class, if the model has them
  std::vector<std::string> notes;  // as in `Estimates`
};

// Rows that a fit is applied to. It is given their whole wells or their columns, as it needs.
class ModelRows {
 public:
  explicit ModelRows(const Dataset& dataset);
  // `column` gives the columns of the rows of those wells.
  ModelRows(const WellLogs& logs, ColumnSource column);

  Estimates apply(const Regressor& regressor, const RegressorState& fit) const;
  Classes apply(const Classifier& classifier, const ClassifierState& fit) const;

 private:
  std::optional<Estimates> from_wells(const Model& model, const ModelArrays& fit) const;

  const Dataset* dataset_ = nullptr;
  const WellLogs* logs_ = nullptr;
  std::size_t rows_;
  ColumnSource column_;
};

// The columns of those wells, with estimates for what is missing unless the model takes gaps. It
// refers to its arguments, and copies the logs only when it is first asked.
ColumnSource filled_columns(const WellLogs& logs, const Model& model, const MissingLogs& missing);

}  // namespace memeplex
