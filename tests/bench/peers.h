#pragma once

#include "models/networks/network.h"

namespace memeplex {

struct PeerTiming {
  double seconds;      // of one step or call
  double mean_square;  // to show that both sides did the same work
};

PeerTiming ceres_steps(const Samples& samples, int units, std::vector<double> weights, int steps);
PeerTiming eigen_fitness(const Samples& samples, int units, const std::vector<double>& weights,
                         int calls);

PeerTiming eigen_melm(const Samples& samples, const Architecture& architecture,
                      const std::vector<double>& weights, double ridge, int calls);

}  // namespace memeplex
