#pragma once

#include "models/networks/training.h"

namespace memeplex {

// Levenberg-Marquardt from the best weights of a swarm, which is ISFLA_BP, MLP-PSO and their kin,
// or from normal random weights, which is plain BP.
struct Backprop {
  std::vector<std::size_t> hidden;
  std::uint64_t epochs = 0;
  double damping = 0;
  std::uint64_t starts = 1;
  std::optional<Swarm> swarm;
  double weight_size = 1;  // the swarm's limit, or else the standard deviation of the start
  double decay = 0;        // times the squared weights is added to the mean squared error
};

// Gives the start with the least training error, or nothing if the job stopped it. `state` is that
// of a checkpoint, or empty.
std::optional<Trained> train_network(const Backprop& method, const Samples& samples, Key key,
                                     Pausable& job, std::string_view state);

// A rough cost, for planning.
double training_seconds(const Backprop& method, std::size_t inputs, std::size_t rows);

}  // namespace memeplex
