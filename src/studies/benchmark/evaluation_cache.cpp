#include "studies/benchmark/evaluation_cache.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/clock.h"
#include "base/stop.h"

namespace memeplex {
namespace {

// Cheaper values would fill the disk; checkpoints of the run's state serve for those.
constexpr double kCostlySeconds = 100e-6;

}  // namespace

EvaluationCache::EvaluationCache(OutageWatch& objective, const Problem& problem, Task& task)
    : objective_(objective), problem_(problem), task_(task) {
  std::vector<SavedEvaluation> saved = SavedEvaluation::read_all(task.saved.values);
  for (auto one = saved.rbegin(); one != saved.rend(); ++one)
    known_[one->point].push_back(std::move(*one));
}

bool EvaluationCache::costly() const { return seconds_per_evaluation_ >= kCostlySeconds; }

// Cutting an iteration short saves no state, and so loses the values that were too cheap to log.
// One call that was slow only because the node was busy must not bring that about.
bool EvaluationCache::may_cut_short() const {
  constexpr double kSlowSeconds = 0.01;
  return costly() && (!has_unlogged_ || total_seconds_ >= kSlowSeconds * total_points_);
}

bool EvaluationCache::recall(std::span<const double> point, Evaluations result) {
  const auto found = known_.find(SavedEvaluation::key_of(point));
  if (found == known_.end()) return false;
  const SavedEvaluation& known = found->second.back();
  result[0] = known.value;
  if (known.outputs.size() == result.outputs(0).size())
    std::ranges::copy(known.outputs, result.outputs(0).begin());
  found->second.pop_back();
  if (!result.failed(0)) objective_.note_working(point);
  if (found->second.empty()) known_.erase(found);
  return true;
}

void EvaluationCache::evaluate(const Batch& points, Evaluations values) {
  std::size_t first = 0;
  const auto evaluate_up_to = [&](std::size_t end) {
    if (end > first)
      evaluate_anew(points.slice(first, end - first), values.slice(first, end - first));
    first = end;
  };
  for (std::size_t i = 0; i < points.count; ++i) {
    if (!known_.empty() && recall(points.point(i), values.slice(i, 1))) {
      evaluate_up_to(i);
      ++first;
    } else if (i + 1 - first == problem_.most_points_per_call) {
      evaluate_up_to(i + 1);
    }
  }
  evaluate_up_to(points.count);
}

void EvaluationCache::evaluate_anew(const Batch& points, Evaluations values) {
  if (task_.stop().requested() && may_cut_short()) task_.interrupted = true;
  if (task_.interrupted) {
    std::ranges::fill(values, NAN);
    return flush();
  }
  const Stopwatch call;
  objective_.evaluate(points, values);
  const double seconds = call.seconds();
  seconds_per_evaluation_ = seconds / static_cast<double>(points.count);
  has_unlogged_ = has_unlogged_ || !costly();
  total_seconds_ += seconds;
  total_points_ += static_cast<double>(points.count);
  for (std::size_t i = 0; costly() && i < points.count; ++i) {
    SavedEvaluation{SavedEvaluation::key_of(points.point(i)),
                    NAN,
                    values[i],
                    {values.outputs(i).begin(), values.outputs(i).end()}}
        .append_to(values.failed(i) ? doubted_ : unsaved_);
  }
  if (!objective_.in_doubt() && !task_.interrupted) unsaved_ += std::exchange(doubted_, {});
  unsaved_seconds_ += seconds;
  if (task_.stop().requested() || unsaved_seconds_ >= kMostUnsavedSeconds) flush();
}

void EvaluationCache::flush() {
  problem_.require_unchanged();
  if (!unsaved_.empty()) task_.save_values(unsaved_);
  unsaved_.clear();
  unsaved_seconds_ = 0;
}

}  // namespace memeplex
