#pragma once

#include <cmath>
#include <optional>

#include "base/pausable.h"
#include "models/ensemble/member.h"

namespace memeplex {

// Standardised rows to train an ensemble on.
struct EnsembleRows {
  // What a fold reads, if it has selected its own inputs.
  struct Selected {
    std::size_t inputs;
    std::vector<std::size_t>
        columns;  // those inputs themselves, and then their depth-window features
  };

  // The columns that the networks of a fold read. A fold past the last stands for all rows.
  Selected read_by(std::size_t fold) const;

  Samples samples;                    // the inputs themselves, and then their depth-window features
  std::vector<std::size_t> source;    // the input that each column comes from
  std::vector<std::uint32_t> folds;   // of each row, for inner cross-validation
  std::vector<std::uint32_t> groups;  // its well, or its block of a lone well
  std::vector<double> row_weights;    // how much it counts, from 0 to 1
  double least = -HUGE_VAL, most = HUGE_VAL;  // that a prediction may be
  // Of each fold, or none. Columns that only folds read come last, and have no `source`.
  std::vector<Selected> selected;
};

// Networks for each candidate and inner fold, trained without that fold. The errors on those folds
// set each candidate's share. The model is half those networks, and half new ones trained on all
// rows; but only the new ones if the folds have inputs of their own.
struct Ensemble {
  // Nothing if the job stopped it.
  static std::optional<Ensemble> train(const EnsembleRows& rows, Key key, Pausable& job,
                                       std::string_view state);

  // Of each row, by the networks that did not see it.
  std::vector<double> out_of_fold_predictions(const EnsembleRows& rows) const;
  // For each input, the out-of-fold mean squared error once it and its windows are shuffled in each
  // fold.
  std::vector<double> permuted_errors(const EnsembleRows& rows, Key key) const;

  std::vector<Hyperparameters> candidates;
  std::vector<double> shares, mean_squares;  // of each candidate, and last of the mean
  BypassNetwork network;
  BypassNetwork trend;  // linear in the inputs themselves, for where the networks know nothing
  std::vector<BypassNetwork> by_fold;  // the mix of each fold's networks
};

double ensemble_seconds(std::size_t inputs, std::size_t rows);

}  // namespace memeplex
