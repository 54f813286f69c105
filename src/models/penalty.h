#pragma once

#include "models/networks/backprop.h"
#include "models/networks/melm.h"

namespace memeplex {

// Trains a network with the penalty on its weights that does best in inner cross-validation.

// Some of the training rows, and the fold of each.
struct InnerFolds {
  RowList rows;
  std::vector<std::uint32_t> folds;
};

// These choose the `decay`, or the `ridge`, which for a MELM is the least to try. They give nothing
// if the job stopped them.
std::optional<Trained> train_regularised(const Backprop& method, const Samples& samples,
                                         const InnerFolds& inner, Key key, Pausable& job,
                                         std::string_view state);
std::optional<Trained> train_regularised(const Melm& method, const Samples& samples,
                                         const InnerFolds& inner, Key key, Pausable& job,
                                         std::string_view state);

// The rough cost of the choice in one fold, for planning.
double penalty_seconds(const Backprop& method, std::size_t inputs, std::size_t rows);

}  // namespace memeplex
