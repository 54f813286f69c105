#pragma once

#include "base/hash.h"
#include "models/ensemble/lbfgs.h"
#include "models/networks/network.h"

namespace memeplex {

// One layer of tanh units beside a straight path from the inputs to the output, so that it goes on
// like a linear model where its units are spent. A weighted sum of such networks is one too.
struct BypassNetwork {
  BypassNetwork() = default;
  explicit BypassNetwork(std::size_t inputs) : slopes(inputs) {}

  std::size_t units() const { return outputs.size(); }
  // Adds `share` times a network whose inputs are the first of this one's.
  void add(const BypassNetwork& other, double share);
  // Those of the network without its straight path, as `Architecture` orders them.
  std::vector<double> weights() const;
  std::vector<double> predict(const Columns& x, std::size_t rows) const;
  // Whether one that was read from a file is safe to apply.
  bool is_sound() const;
  void serialize(Archive& archive);

  std::vector<double> hidden;  // unit by unit, each unit's bias first
  double bias = 0;
  std::vector<double> outputs, slopes;
};

// How one is trained, on standardised samples. It minimises the mean Huber loss plus half of the
// decay times its squared weights.
struct Hyperparameters {
  bool reads_windows;
  std::size_t units;
  double decay;
  double huber;  // errors beyond this count in proportion, not squared
};

// Each row counts by its weight, from 0 to 1.
BypassNetwork train_member(const Hyperparameters& candidate, const Samples& samples,
                           std::span<const double> row_weights, Key key);

// The mean Huber loss of such a network, in single precision. Its point is `weights()`, and then
// the slopes.
Smooth make_huber_loss(const Samples& samples, std::span<const double> row_weights,
                       std::size_t units, double huber);

}  // namespace memeplex
