#include "models/networks/training.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace memeplex {
namespace {

// An iteration counts as one evaluation for each individual, which frog-leaping only approximates.
std::vector<CurvePoint> best_by_iteration(const Trace& trace, const Algorithm& algorithm) {
  constexpr std::uint64_t kMostPoints = 200;
  const std::uint64_t individuals = algorithm.shape.population * algorithm.migration.islands;
  const std::uint64_t last = (trace.evaluations - 1) / individuals;
  std::vector<CurvePoint> curve;
  for (std::uint64_t iteration = 0;;
       iteration = std::min(last, iteration + 1 + last / kMostPoints)) {
    const auto after = std::ranges::upper_bound(trace.improvements, (iteration + 1) * individuals,
                                                {}, &Improvement::evaluation);
    if (after != trace.improvements.begin())
      curve.push_back({static_cast<double>(iteration), after[-1].value});
    if (iteration == last) return curve;
  }
}

}  // namespace

bool WeightSearch::run(Trained& trained, Bytes& state,
                       const std::function<Bytes()>& whole_state) const {
  const Box box(weights, -limit, limit);
  const auto spacing = static_cast<std::uint64_t>(1 + 1e-3 / seconds_per_evaluation);
  Run search({swarm.algorithm, box, swarm.budget, key, false, spacing}, fitness, job.team);
  if (!state.empty()) search.load(state);
  const auto embed = [&](Bytes own) { return state = std::move(own), whole_state(); };
  if (!search.finish(job, embed, {progress_before, progress_share})) return false;
  state.clear();
  if (search.trace().point.empty()) fail("no weights that the swarm tried gave a finite error");
  trained.weights = search.trace().point;
  trained.swarm_curve =
      best_by_iteration(search.trace(), swarm.algorithm.fitted(weights, swarm.budget));
  return true;
}

double fitness_seconds(const Architecture& architecture, std::size_t rows) {
  return 2e-11 * static_cast<double>(rows * architecture.weight_count());
}

void undo_centring(Trained& trained, std::size_t inputs) {
  std::vector<double>& weights = trained.weights;
  for (std::size_t bias = 0; bias < trained.hidden.front() * (1 + inputs); bias += 1 + inputs) {
    for (std::size_t i = 1; i <= inputs; ++i) {
      weights[bias] -= weights[bias + i];
      weights[bias + i] *= 2;
    }
  }
  const std::size_t output_bias = weights.size() - 1 - trained.hidden.back();
  weights[output_bias] += 1;
  for (std::size_t i = output_bias; i < weights.size(); ++i) weights[i] /= 2;
  for (CurvePoint& point : trained.swarm_curve) point.error /= 4;
  for (CurvePoint& point : trained.descent_curve) point.error /= 4;
  for (ShapeTrial& shape : trained.shapes) shape.error /= 4;
}

std::vector<std::size_t> highest(std::span<const double> scores, std::size_t count) {
  std::vector<std::size_t> places(scores.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, std::greater(),
                           [&](std::size_t place) { return scores[place]; });
  places.resize(count);
  std::ranges::sort(places);
  return places;
}

double mean_square_on(const Samples& samples, const Trained& trained) {
  std::vector<double> outputs = network_outputs({samples.x.size(), trained.hidden}, trained.weights,
                                                samples.x, samples.rows());
  // Within the range of centred targets, as predictions are.
  for (double& output : outputs) output = std::clamp(output, -1.0, 1.0);
  return mean_square_between(outputs, samples.y);
}

}  // namespace memeplex
