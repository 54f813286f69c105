#pragma once

#include <optional>

#include "core/pausable.h"
#include "learning/network.h"
#include "optimizers/run.h"

namespace memeplex {

// How a network is trained: Levenberg-Marquardt from the best weights of a swarm, which is ISFLA_BP
// and its kin, or from N(0, 1), which is plain BP.
struct Backprop {
  std::vector<std::size_t> hidden;
  std::uint64_t epochs = 0;
  double damping = 0;
  std::uint64_t starts = 1;

  std::optional<Algorithm> swarm;
  Budget swarm_budget;
  double weight_limit = 0;
};

struct Trained {
  void serialize(Archive& archive) { archive(weights, curve); }

  std::vector<double> weights;
  std::vector<double> curve;  // epoch and mean squared error, in turn, for a sample of the epochs
};

// Gives the start with the least training error, or nothing if the job stopped it. `state` is that
// of a checkpoint, or empty.
std::optional<Trained> train_network(const Backprop& method, const Samples& scaled, Key key,
                                     Pausable& job, std::string_view state);

// A rough cost, for planning.
double training_seconds(const Backprop& method, std::size_t inputs, std::size_t rows);

}  // namespace memeplex
