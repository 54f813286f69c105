#pragma once

#include "base/clock.h"
#include "optimize/run.h"
#include "problems/posed_objective.h"
#include "studies/benchmark/evaluation_cache.h"
#include "studies/benchmark/record.h"

namespace memeplex {

// A run of a benchmark that goes on from its task's checkpoint, and makes further ones.
class SavedRun final : private Pausable {
 public:
  SavedRun(const RunPlan& plan, const Problem& problem, const RunKeeping& keeping, Task& task);

  // These return false if the run was given up, or if this rank has left it to its leader.
  bool finish(Objective& objective);
  // For a user's program, which was given a team on the guess that it is costly. After its first
  // batch, `team_pays` is told the seconds of an evaluation.
  bool finish(OutageWatch& program, std::function<bool(double)> team_pays);

  bool left_to_leader() const { return disbanded_; }
  // The whole team calls this.
  Record record();
  double seconds() const { return earlier_seconds_ + timer_.seconds(); }

 private:
  bool pause_wanted(double progress) override;
  bool checkpoint(const std::function<Bytes()>& state) override;
  bool in_doubt();
  void note_working();
  BenchmarkRun front_fields() const;
  Record record_of(Trace trace, BenchmarkRun fields) const;

  RunPlan plan_;
  const Problem& problem_;
  RunKeeping keeping_;
  Task& task_;
  Stopwatch timer_;
  double earlier_seconds_ = 0;
  Bytes state_;
  std::optional<PosedObjective> posed_;
  std::optional<Run> run_;

  OutageWatch* watch_ = nullptr;
  std::optional<EvaluationCache> cache_;
  std::function<bool(double)> team_pays_;  // until it has been asked
  bool disbanded_ = false;
};

}  // namespace memeplex
