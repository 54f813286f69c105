#pragma once

#include <optional>

#include "base/pausable.h"
#include "models/networks/network.h"
#include "models/training_curves.h"
#include "optimize/run.h"

namespace memeplex {

// What the ways of training a network share.

struct Trained {
  void serialize(Archive& archive) {
    archive(hidden, weights);
    archive_table(archive, swarm_curve);
    archive_table(archive, descent_curve);
    archive_table(archive, shapes);
  }

  std::vector<std::size_t> hidden;
  std::vector<double> weights;
  std::vector<CurvePoint> swarm_curve, descent_curve;
  std::vector<ShapeTrial> shapes;
};

struct Swarm {
  double most_evaluations(std::size_t weights) const {
    return algorithm.fitted(weights, budget).most_evaluations(budget);
  }

  Algorithm algorithm;
  Budget budget;
};

// A swarm's search for weights within plus or minus a limit.
struct WeightSearch {
  // Sets the weights and the swarm curve. `state` is this search's part of a checkpoint, which
  // `whole_state` saves. Returns false if the job stopped.
  bool run(Trained& trained, Bytes& state, const std::function<Bytes()>& whole_state) const;

  const Swarm& swarm;
  Objective& fitness;
  std::size_t weights;
  double limit;
  double seconds_per_evaluation;
  Key key;
  Pausable& job;
  // The share of the job's progress that this search starts from, and that it covers.
  double progress_before = 0;
  double progress_share = 1;
};

// A rough cost of one pass in single precision, for planning.
double fitness_seconds(const Architecture& architecture, std::size_t rows);

// Turns a network trained on centred samples into the same one for samples in [0, 1].
void undo_centring(Trained& trained, std::size_t inputs);

// The places of the `count` highest scores, in order of place.
std::vector<std::size_t> highest(std::span<const double> scores, std::size_t count);

double mean_square_on(const Samples& samples, const Trained& trained);

}  // namespace memeplex
