#pragma once

#include "learning/backprop.h"
#include "studies/entries.h"

namespace memeplex {

struct ModelKind {
  enum Family { kNetwork, kMean, kRidge, kDensity };

  std::string name;
  std::string help;
  std::vector<Option> options;
  Family family = kNetwork;
  const OptimizerKind* swarm = nullptr;
};

// `bp`, `<optimiser>-bp` for every registered optimiser, and the baselines.
const std::vector<ModelKind>& model_kinds();

struct ModelEntry {
  explicit ModelEntry(const Entry& entry);

  const ModelKind* kind;
  std::string label;
  Options options;
  Setting resolved;
  Backprop backprop;  // of a network
};

}  // namespace memeplex
