#include "studies/benchmark/saved_run.h"

namespace memeplex {

SavedRun::SavedRun(const RunPlan& plan, Task& task) : plan_(plan), task_(task) {
  if (!task.saved.state.empty())
    load_with(task.saved.state, [&](Archive& archive) { archive(earlier_seconds_, state_); });
}

bool SavedRun::finish(Objective& objective) {
  team = task_.team;
  run_.emplace(plan_, objective, team);
  if (!state_.empty()) run_->load(state_);
  if (watch_ != nullptr) watch_->note_working(run_->working_point());
  return run_->finish(*this, [&](Bytes own) {
    state_ = std::move(own);
    double so_far = seconds();
    return save_with([&](Archive& archive) { archive(so_far, state_); });
  });
}

bool SavedRun::finish(OutageWatch& program, const Problem& problem,
                      std::function<bool(double)> team_pays) {
  watch_ = &program;
  program.begin(task_);
  cache_.emplace(program, problem, task_);
  if (task_.may_disband) team_pays_ = std::move(team_pays);
  if (!finish(*cache_)) {
    if (!disbanded_ || !task_.disband()) return false;
    disbanded_ = false;
    if (!finish(*cache_)) return false;
  }
  // A run that failed throughout is stored as such, and redone by the next job.
  return !in_doubt() || run_->trace().best == kWorst;
}

// Whether the run's state may hold the failures of an outage.
bool SavedRun::in_doubt() {
  if (watch_ == nullptr) return false;
  watch_->note_working(run_->working_point());
  watch_->settle();
  cache_->flush();
  return team.any(watch_->in_doubt());
}

bool SavedRun::pause_wanted(double progress) { return team_pays_ || task_.pause_wanted(progress); }

bool SavedRun::checkpoint(const std::function<Bytes()>& state) {
  const std::function<bool(double)> team_pays = std::exchange(team_pays_, nullptr);
  if (in_doubt()) return !team.any(task_.stop().requested());
  if (!team_pays) return task_.checkpoint(state);
  if (team.any(task_.interrupted || team_pays(cache_->seconds_per_evaluation()))) return true;
  state();
  disbanded_ = true;
  return false;
}

}  // namespace memeplex
