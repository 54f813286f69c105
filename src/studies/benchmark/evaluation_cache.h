#pragma once

#include <cmath>
#include <unordered_map>
#include <vector>

#include "problems/problem.h"
#include "store/saved_evaluation.h"
#include "studies/benchmark/outage_watch.h"

namespace memeplex {

// Saves the values of a plugin that is slow, but not so costly as to have a log, as they come. A
// resumed run asks for the same points as before, on whichever rank, and gets those values back
// without calling the objective.
//
// After a stop request it evaluates nothing more, so that a stop need not wait for the iteration.
class EvaluationCache final : public Objective {
 public:
  EvaluationCache(OutageWatch& objective, const Problem& problem, Task& task);

  void evaluate(const Batch& points, Evaluations values) override;
  // Hands the values not yet saved to the task, unless the problem's files have changed.
  void flush();
  // Of the last call of the objective; infinite before the first.
  double seconds_per_evaluation() const { return seconds_per_evaluation_; }

 private:
  bool recall(std::span<const double> point, Evaluations result);
  bool costly() const;
  bool may_cut_short() const;
  void evaluate_anew(const Batch& points, Evaluations values);

  OutageWatch& objective_;
  const Problem& problem_;
  Task& task_;
  // By the hash of the point, latest first. A noisy objective may have given a point several.
  std::unordered_map<std::uint64_t, std::vector<SavedEvaluation>> known_;
  double seconds_per_evaluation_ = HUGE_VAL;
  bool has_unlogged_ = false;
  double total_seconds_ = 0;
  double total_points_ = 0;
  Bytes unsaved_;
  Bytes doubted_;  // failures that may be those of an outage
  double unsaved_seconds_ = 0;
};

}  // namespace memeplex
