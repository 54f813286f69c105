// The peer of the swarm fitness benchmark. It is built for this very processor, in a library of its
// own so that its copy of Eigen meets no other.

#include <Eigen/Cholesky>

#include "base/clock.h"
#include "bench/eigen_network.h"
#include "bench/peers.h"

namespace memeplex {

__attribute__((visibility("default"))) PeerTiming eigen_fitness(const Samples& samples, int units,
                                                                const std::vector<double>& weights,
                                                                int calls) {
  EigenNetwork network(samples, units);
  double total = 0;
  const Stopwatch timer;
  for (int call = 0; call < calls; ++call) total += network.errors(weights.data()).squaredNorm();
  return {timer.seconds() / calls, total / calls / static_cast<double>(samples.rows())};
}

// Double precision, tanh through the vector exp, and the normal equations.
__attribute__((visibility("default"))) PeerTiming eigen_melm(const Samples& samples,
                                                             const Architecture& architecture,
                                                             const std::vector<double>& weights,
                                                             double ridge, int calls) {
  const EigenNetwork data(samples, 1);
  const auto units = static_cast<Eigen::Index>(architecture.hidden[0]);
  const auto rows = static_cast<double>(samples.rows());
  Eigen::MatrixXd layer = Eigen::MatrixXd::Ones(data.x.rows(), 1 + units);
  Eigen::MatrixXd sums(data.x.rows(), units);
  Eigen::MatrixXd products(1 + units, 1 + units);
  double total = 0;
  const Stopwatch timer;
  for (int call = 0; call < calls; ++call) {
    const double* next = weights.data();
    for (std::size_t depth = 0; depth < architecture.hidden.size(); ++depth) {
      const Eigen::MatrixXd& inputs = depth == 0 ? data.x : layer;
      sums.noalias() = inputs * Eigen::Map<const Eigen::MatrixXd>(next, inputs.cols(), units);
      next += inputs.cols() * units;
      layer.rightCols(units) = 1 - 2 / ((2 * sums.array()).exp() + 1);
    }
    products.noalias() = layer.transpose() * layer;
    products.diagonal().tail(units).array() += ridge * rows;
    total += (layer * products.llt().solve(layer.transpose() * data.y) - data.y).squaredNorm();
  }
  return {timer.seconds() / calls, total / calls / rows};
}

}  // namespace memeplex
