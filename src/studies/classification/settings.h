#pragma once

#include "models/classifier.h"
#include "models/rough/cuts.h"
#include "studies/classification/reduct_entry.h"
#include "studies/fits/model_entry.h"
#include "studies/fits/settings.h"

namespace memeplex {

using ClassifierEntry = ModelEntry<Classifier>;

struct ClassificationSettings : FitSettings {
  static const std::vector<Option>& options();

  ClassificationSettings(const Options& options, const std::filesystem::path& folder);

  Setting written() const;
  // What a series depends on. Either may be null.
  Setting parts(const ClassifierEntry* model, const ReductEntry* reduct) const;

  std::uint64_t runs;
  Options cuts;
  std::vector<ReductEntry> reducts;
  std::vector<ClassifierEntry> models;  // the baselines that it adds last
};

// Of a model on all inputs, or on a reduct.
std::string fit_label(const ClassifierEntry& model, const ReductEntry* reduct);

}  // namespace memeplex
