#pragma once

#include "models/ensemble/prediction_interval.h"
#include "models/mixture/mixture.h"
#include "models/mixture/mixture_log.h"

namespace memeplex {

struct MixtureSettings {
  std::vector<Recipe> recipes;
  DepthContext context;
  bool may_be_constant = true;  // where the logs do not predict the target
};

struct TrainedMixture {
  Mixture mixture;
  PredictionInterval interval;  // of a regression
  MixtureLog log;
};

// Trains each recipe without each inner fold, sets their shares by the errors there, and trains
// those that have one on all rows. Nothing if the job stopped it.
std::optional<TrainedMixture> train_mixture(const TrainingSet& set, const MixtureSettings& settings,
                                            Pausable& job, std::string_view checkpoint);

TrainingCost mixture_cost(const Dataset& dataset, const MixtureSettings& settings);

}  // namespace memeplex
