#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "models/samples.h"
#include "optimize/objective.h"

namespace memeplex {

// Layers of tanh units, then one linear output; with no layers it is a linear model. Weights go
// unit by unit, each unit's bias first.
struct Architecture {
  std::size_t weight_count() const {
    std::size_t count = 0;
    std::size_t fan_in = inputs;
    for (const std::size_t units : hidden) count += units * (1 + std::exchange(fan_in, units));
    return count + 1 + fan_in;
  }

  std::size_t inputs = 0;
  std::vector<std::size_t> hidden;
};

// With `slopes`, each input also goes straight to the output. Such a network is an ensemble, and
// works in the single precision that it was trained in.
std::vector<double> network_outputs(const Architecture& architecture,
                                    std::span<const double> weights, const Columns& x,
                                    std::size_t rows, std::span<const double> slopes = {});

// The mean squared error of each weight vector in a batch, in single precision, for a swarm.
std::unique_ptr<Objective> make_network_fitness(const Architecture& architecture,
                                                const Samples& samples);

// A network's errors on its training rows, and their derivatives.
class NetworkErrors {
 public:
  virtual ~NetworkErrors() = default;

  virtual double mean_square(std::span<const double> weights) = 0;
  // With J the Jacobian of the outputs and r the targets less the outputs, writes the lower
  // triangle of [J r]'[J r], column after column. It holds J for a few rows at a time.
  virtual void normal_equations(std::span<const double> weights, std::span<double> products) = 0;
};

std::unique_ptr<NetworkErrors> make_network_errors(const Architecture& architecture,
                                                   const Samples& samples);

}  // namespace memeplex
