#pragma once

#include "base/entries.h"
#include "models/penalty.h"
#include "wells/dataset.h"

namespace memeplex {

struct ModelKind {
  enum Family { kAuto, kBp, kMlp, kMelm, kMean, kRidge, kDensity };

  bool is_baseline() const { return family >= kMean; }

  std::string name;
  std::string help;
  std::vector<Option> options;
  Family family;
  const OptimizerKind* swarm = nullptr;
};

// The ensemble, the plain networks, three more for every registered optimiser, and the baselines.
const std::vector<ModelKind>& model_kinds();

struct ModelEntry {
  ModelEntry(const Entry& entry, const Dataset& dataset);

  // For networks. `scaled` holds the dataset's `rows` in [0, 1], and so is the network that comes
  // back.
  std::optional<Trained> train(const Samples& scaled, const Dataset& dataset, const RowList& rows,
                               Key key, Pausable& job, std::string_view state) const;
  // The settings that its fits depend on.
  Setting identity() const;
  // Rough costs, and the weights of the largest network that it may train.
  double seconds(std::size_t inputs, std::size_t rows) const;
  double bytes(std::size_t inputs) const;
  std::size_t most_weights(std::size_t inputs) const;

  const ModelKind* kind;
  std::string label;
  Options options;
  Setting resolved;
  std::vector<Window> windows;  // of `auto`

 private:
  Backprop read_backprop();
  Melm read_melm();
  std::optional<Swarm> read_swarm(Budget usual);

  Backprop backprop_;
  Melm melm_;
  bool chooses_penalty_ = false;
};

}  // namespace memeplex
