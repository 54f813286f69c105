#pragma once

#include "models/networks/network.h"

namespace memeplex {

// An extreme learning machine's output layer: the weights that minimise the mean squared error plus
// `ridge` times the squared weights, the bias aside.

// `hidden_weights` followed by those output weights, in double precision.
std::vector<double> solve_output_layer(const Architecture& architecture,
                                       std::span<const double> hidden_weights,
                                       const Samples& samples, double ridge);

// The mean squared error that this leaves, for each set of hidden weights in a batch, in single
// precision.
std::unique_ptr<Objective> make_melm_fitness(const Architecture& architecture,
                                             const Samples& samples, double ridge);

}  // namespace memeplex
