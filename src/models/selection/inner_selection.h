#pragma once

#include "models/model.h"

namespace memeplex {

// All inputs in these rows, with estimates for what is missing, as a selection needs them.
Samples completed_samples(const Dataset& dataset, const RowList& rows);

// The inputs of each inner fold; none if the folds read the model's.
using FoldInputs = std::vector<std::vector<std::size_t>>;
using TrainOnFolds = std::function<void(const FoldInputs&, Pausable& job, std::string_view state)>;

// Inputs that were chosen on all the rows would suit the held-out ones too, and noise would seem to
// predict them. So this repeats the set's selection without each fold of `rows`, and then calls
// `train`, unless the job stopped it.
void select_in_folds(const TrainingSet& set, const RowList& rows,
                     const std::vector<std::uint32_t>& folds, Pausable& job,
                     std::string_view checkpoint, const TrainOnFolds& train);

}  // namespace memeplex
