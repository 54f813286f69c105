// The peer of the swarm fitness benchmark. It is built for this very processor, in a library of its
// own so that its copy of Eigen meets no other.

#include "bench/eigen_network.h"
#include "bench/peers.h"
#include "core/clock.h"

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

}  // namespace memeplex
