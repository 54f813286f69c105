#pragma once

#include "base/options.h"
#include "models/selection/wrapper.h"

namespace memeplex {

// The inputs that were chosen, and the evidence.
struct SelectedFeatures {
  std::vector<std::size_t> inputs;
  std::vector<double> grades;
  std::vector<ScoredSubset> subsets;  // the best of each size, with errors in the target's unit
};

// Feature selection, as the `select` of a regression study sets it.
class FeatureSelection {
 public:
  static const std::vector<Option>& options();

  FeatureSelection(const Setting& select, std::size_t inputs);

  // A wrapper is worth running once for all models of a fold.
  bool is_costly() const { return wrapper_.has_value(); }
  double seconds(std::size_t inputs, std::size_t rows) const;
  bool drops_inputs() const { return drops_inputs_; }
  // For each inner fold of `auto`: a wrapper does without its GA, and sees fewer rows.
  FeatureSelection quicker() const;
  RowList rows_used(const RowList& training) const { return thinned(training, most_rows_); }
  // Nothing if the job stopped it.
  std::optional<SelectedFeatures> choose(const Samples& training, Key key, Pausable& job,
                                         std::string_view state) const;

  Setting resolved;

 private:
  Options options_;
  std::size_t keep_ = 0;  // 0 to let the wrapper decide
  bool drops_inputs_;
  std::size_t most_rows_ = SIZE_MAX;
  std::optional<Wrapper> wrapper_;
};

}  // namespace memeplex
