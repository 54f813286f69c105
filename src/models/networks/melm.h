#pragma once

#include "models/networks/training.h"

namespace memeplex {

// The multi-layer extreme learning machine of Rajabi et al. 2021: hidden weights in [-1, 1], and
// only the output layer solved. A swarm chooses first the shape, then the hidden weights. With no
// swarm, every shape is tried and the weights are random.
struct Melm {
  struct Choice {
    std::size_t least = 1;
    std::size_t most = 1;
  };

  bool allows(const std::vector<std::size_t>& hidden) const;

  Choice layers, units;
  double ridge = 0;
  std::optional<Swarm> swarm;
};

// `samples` are centred. Gives nothing if the job stopped it.
std::optional<Trained> train_melm(const Melm& method, const Samples& samples, Key key,
                                  Pausable& job, std::string_view state);

double training_seconds(const Melm& method, std::size_t inputs, std::size_t rows);

}  // namespace memeplex
