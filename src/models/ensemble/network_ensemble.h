#pragma once

#include "models/regressor.h"

// `auto` with `mix: networks`: an ensemble whose members add up to one plain network.

namespace memeplex {

TrainingCost network_ensemble_cost(const Dataset& dataset, const std::vector<Window>& windows);

std::optional<RegressorState> train_network_ensemble(const TrainingSet& set,
                                                     const std::vector<Window>& windows,
                                                     Pausable& job, std::string_view checkpoint);

}  // namespace memeplex
