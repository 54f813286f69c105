#pragma once

#include "models/regressor.h"
#include "models/selection/feature_selection.h"
#include "studies/fits/model_entry.h"
#include "studies/fits/settings.h"

namespace memeplex {

using RegressorEntry = ModelEntry<Regressor>;

struct RegressionSettings : FitSettings {
  static const std::vector<Option>& options();
  RegressionSettings(const Options& options, const DataSettings& of_one_target);

  Setting written() const;
  // What the model repeats in each of its inner folds, or null.
  const FeatureSelection* inner_selection(const RegressorEntry& entry) const;

  std::optional<FeatureSelection> select;
  std::vector<RegressorEntry> models;  // the baselines that it adds last

 private:
  std::optional<FeatureSelection> inner_select_;
};

}  // namespace memeplex
