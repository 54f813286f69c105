#pragma once

#include "studies/fits/settings.h"
#include "studies/regression/model_entry.h"
#include "studies/regression/record.h"

namespace memeplex {

struct RegressionSettings : FitSettings {
  static const std::vector<Option>& options();

  RegressionSettings(const Options& options, const std::filesystem::path& folder);

  Setting written() const;
  // What the model repeats in each of its inner folds, if anything.
  std::optional<Selection> inner_selection(const ModelEntry& model) const;

  std::optional<Selection> select;
  std::vector<ModelEntry> models;  // the baselines last

 private:
  void read_models(const Setting& list);
};

}  // namespace memeplex
