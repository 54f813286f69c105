#include "studies/benchmark/saved_run.h"

namespace memeplex {

SavedRun::SavedRun(const RunPlan& plan, const Problem& problem, const RunKeeping& keeping,
                   Task& task)
    : plan_(plan), problem_(problem), keeping_(keeping), task_(task) {
  if (!task.saved.state.empty())
    load_with(task.saved.state, [&](Archive& archive) { archive(earlier_seconds_, state_); });
}

bool SavedRun::finish(Objective& objective) {
  team = task_.team;
  run_.emplace(
      plan_, PosedObjective::is_needed(problem_) ? posed_.emplace(problem_, objective) : objective,
      team);
  if (!state_.empty()) run_->load(state_);
  if (watch_ != nullptr) note_working();
  return run_->finish(*this, [&](Bytes own) {
    state_ = std::move(own);
    double so_far = seconds();
    return save_with([&](Archive& archive) { archive(so_far, state_); });
  });
}

bool SavedRun::finish(OutageWatch& program, std::function<bool(double)> team_pays) {
  watch_ = &program;
  program.begin(task_);
  cache_.emplace(program, problem_, task_);
  if (task_.may_disband) team_pays_ = std::move(team_pays);
  if (!finish(*cache_)) {
    if (!disbanded_ || !task_.disband()) return false;
    disbanded_ = false;
    if (!finish(*cache_)) return false;
  }
  // A run that failed throughout is stored as such, and redone by the next job.
  return !in_doubt() || run_->trace().best == kWorst;
}

void SavedRun::note_working() {
  std::vector<double> variables(run_->working_point().size());
  if (!variables.empty()) problem_.space.decode(run_->working_point(), variables);
  watch_->note_working(variables);
}

Record SavedRun::record_of(Trace trace, BenchmarkRun fields) const {
  const std::size_t dimension = problem_.space.dimension();
  if (!trace.point.empty()) problem_.space.decode(trace.point, trace.point);
  for (std::size_t at = 1; at < trace.positions.size(); at += 1 + dimension) {
    const std::span<double> point = std::span(trace.positions).subspan(at, dimension);
    problem_.space.decode(point, point);
  }
  fields.seconds = seconds();
  return benchmark_record(trace, problem_, keeping_, std::move(fields));
}

// The whole team calls this.
BenchmarkRun SavedRun::front_fields() const {
  BenchmarkRun fields;
  if (!problem_.objectives.empty()) add_front(run_->front_history(), problem_, fields);
  return fields;
}

Record SavedRun::record() {
  BenchmarkRun fields = front_fields();
  fields.iterations = run_->iterations();
  add_migrations(run_->arrivals(), problem_, fields);
  return record_of(run_->trace(), std::move(fields));
}

// Whether the run's state may hold the failures of an outage.
bool SavedRun::in_doubt() {
  if (watch_ == nullptr) return false;
  note_working();
  watch_->settle();
  cache_->flush();
  return team.any(watch_->in_doubt());
}

bool SavedRun::pause_wanted(double progress) {
  if (const double value = users_value(run_->best_merit(), problem_);
      problem_.users_own && !std::isnan(value))
    task_.show_best({run_->best_merit(), value});
  return team_pays_ || task_.pause_wanted(progress);
}

bool SavedRun::checkpoint(const std::function<Bytes()>& state) {
  const std::function<bool(double)> team_pays = std::exchange(team_pays_, nullptr);
  if (in_doubt()) return !team.any(task_.stop().requested());
  if (!team_pays) {
    if (team.any(task_.interrupted)) return false;
    Trace so_far = run_->trace_so_far();
    so_far.positions.clear();
    BenchmarkRun fields = front_fields();
    fields.front_history.clear();
    if (team.leads()) task_.save_progress(record_of(std::move(so_far), std::move(fields)), {});
    return task_.checkpoint(state);
  }
  if (team.any(task_.interrupted || team_pays(cache_->seconds_per_evaluation()))) return true;
  state();
  disbanded_ = true;
  return false;
}

}  // namespace memeplex
