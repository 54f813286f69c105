#include "studies/benchmark/study.h"

#include <cmath>
#include <map>
#include <set>

#include "base/stop.h"
#include "base/yaml.h"
#include "runtime/console.h"
#include "studies/benchmark/cost.h"
#include "studies/benchmark/costly_run.h"
#include "studies/benchmark/first_points.h"
#include "studies/benchmark/imported.h"
#include "studies/benchmark/record.h"
#include "studies/benchmark/saved_run.h"
#include "studies/benchmark/settings.h"
#include "studies/benchmark/tables.h"

namespace memeplex {
namespace {

// For a dry run, whose times would mean nothing if a program failed.
class MustWork final : public Objective {
 public:
  explicit MustWork(Objective& objective) : objective_(objective) {}

  void evaluate(const Batch& points, Evaluations values) override {
    reasons_.resize(points.count);
    objective_.evaluate(points, {values, reasons_, values.all_outputs()});
    for (const std::string& reason : reasons_) {
      if (!reason.empty()) fail("in a trial, an evaluation failed: {}", reason);
    }
  }

 private:
  Objective& objective_;
  std::vector<std::string> reasons_;
};

// Every algorithm on every problem. A series is one such pair.
class Benchmark final : public Study {
 public:
  Benchmark(const Options& options, const std::filesystem::path& folder)
      : settings_(options, folder), runs_setting_(options["runs"]) {}

  const BenchmarkSettings& settings() const { return settings_; }

  Manifest manifest() const override {
    Manifest manifest{.study = "benchmark", .settings = to_yaml(settings_.written())};
    manifest.declare(benchmark_layout());
    for (std::size_t s = 0; s < settings_.problems.size() * settings_.algorithms.size(); ++s) {
      const AlgorithmEntry& entry = algorithm_of(s);
      const ProblemCase& one = problem_of(s);
      manifest.series.push_back({.runs = settings_.runs,
                                 .name = series_name(entry.label, one),
                                 .labels = {entry.label, one.label},
                                 .facts = benchmark_facts(one.problem, keeping_of(s)),
                                 .revision = entry.algorithm.revision()});
      manifest.series.back().identify(settings_.identity(entry, one));
    }
    return manifest;
  }

  Workload workload(std::size_t series) const override {
    return benchmark_workload(settings_, fitted_of(series), problem_of(series).problem,
                              problem_of(series).budget, is_costly(problem_of(series).problem));
  }

  const Setting& size_setting() const override { return runs_setting_; }

  double measure_seconds(std::size_t series, const Stop& stop) override {
    const Problem& problem = problem_of(series).problem;
    if (tried_ != &problem) slow_trial_seconds_.reset();
    tried_ = &problem;
    MustWork objective(objective_for(series, stop));
    PosedObjective posed(problem, objective);
    return time_by_trial(
        plan_of(series, 0), problem,
        PosedObjective::is_needed(problem) ? static_cast<Objective&>(posed) : objective,
        slow_trial_seconds_);
  }

  bool is_outdated(std::size_t series, const Record& record) const override {
    return has_failed(record) ||
           problem_of(series).problem.timeout > record[&BenchmarkRun::timeout];
  }

  bool goes_on_from(std::size_t series, const Series& saved, const Record& record) const override {
    const Budget now = problem_of(series).budget.at(problem_of(series).problem.space.dimension());
    const Budget before = read_budget(parse_yaml(saved.settings, saved.name).at("budget"));
    return now.unit == Budget::kEvaluations && now.amount > record[&BenchmarkRun::evaluations] &&
           (before.unit != now.unit || now.amount > before.amount) &&
           !record[&BenchmarkRun::log_seconds].empty();
  }

  void look_ahead(Task& task) override {
    const Problem& problem = problem_of(task.series).problem;
    if (!task.earlier[&BenchmarkRun::log_seconds].empty() && !has_failed(task.earlier))
      found_costly_[&problem] = true;
    if (problem.costly || settings_.keeps_evaluations || found_costly_.contains(&problem)) return;
    // Who asks for teams gets them, and a run that has begun goes on as it began.
    const bool may_pool = task.may_disband && task.saved.state.empty();
    found_costly_[&problem] =
        may_pool &&
        (task.saved.values.empty() ? try_first_points(task) : is_from_log(task.saved.values));
  }

  Bytes answer(std::size_t series, const Bytes& request, const Stop& stop) override {
    const ProblemCase& one = problem_of(series);
    Objective& objective = objective_for(series, stop);
    Bytes answer = answer_request(objective, one.problem, request);
    // A function's first call in a process may fail for a cold start. Rank 0 cannot tell that from
    // a point's own failure, since its second try may go to another cold rank.
    if (one.name == "command" || !warmed_.insert(&one.problem).second ||
        !SavedEvaluation::read_all(answer).at(0).failed() || stop.requested())
      return answer;
    return answer_request(objective, one.problem, request);
  }

  std::optional<Record> run(Task& task) override {
    const Problem& problem = problem_of(task.series).problem;
    const RunPlan plan = plan_of(task.series, task.run);
    if (!task.earlier.empty() && has_failed(task.earlier)) task.earlier = {};
    if (task.pooled && task.saved.state.empty())
      return CostlyRun(plan, problem, keeping_of(task.series), task).finish();
    if (task.pooled) {
      // It was begun with no log, so it can only go on from its state.
      OnAnyRank objective(task);
      OutageWatch watch(objective, problem);
      SavedRun saved(plan, problem, keeping_of(task.series), task);
      return saved.finish(watch, nullptr) ? std::optional(saved.record()) : std::nullopt;
    }

    Objective& objective = objective_for(task.series, task.stop());
    if (!problem.seconds_per_evaluation && !watch_) watch_.emplace(objective, problem);
    SavedRun saved(plan, problem, keeping_of(task.series), task);
    const auto team_pays = [&](double seconds) {
      return sharing_may_pay(task.series, seconds, task.team);
    };
    if (watch_ ? saved.finish(*watch_, team_pays) : saved.finish(objective)) return saved.record();
    return saved.left_to_leader() ? std::optional(Record()) : std::nullopt;
  }

 private:
  bool is_costly(const Problem& problem) const {
    if (const auto found = found_costly_.find(&problem); found != found_costly_.end())
      return found->second;
    return problem.costly.value_or(false) || (problem.users_own && settings_.keeps_evaluations);
  }

  // Returns whether they are costly.
  bool try_first_points(Task& task) {
    const std::vector<SavedEvaluation> tried =
        first_evaluations(plan_of(task.series, task.run), problem_of(task.series).problem,
                          objective_for(task.series, task.stop()));
    Bytes values;
    for (const SavedEvaluation& one : tried) {
      if (!one.failed()) one.append_to(values);
    }
    if (!values.empty()) task.save_values(values);
    if (look_costly(tried)) return true;
    if (look_partly_costly(tried))
      say(fmt::format(
          "note: most first calls of {} were quick, so its evaluations are not kept and "
          "its budget cannot be raised; for those, set its option costly to true",
          problem_of(task.series).label));
    return false;
  }

  // Only a log keeps their times.
  static bool is_from_log(const Bytes& values) {
    return std::ranges::any_of(SavedEvaluation::read_all(values),
                               [](const SavedEvaluation& one) { return one.seconds >= 0; });
  }

  const AlgorithmEntry& algorithm_of(std::size_t series) const {
    return settings_.algorithms[series % settings_.algorithms.size()];
  }
  const Algorithm& fitted_of(std::size_t series) const {
    const ProblemCase& one = problem_of(series);
    const FittedKey key(&algorithm_of(series), one.problem.space.dimension(), one.budget.unit,
                        one.budget.amount, one.problem.objective_count());
    if (!fitted_.contains(key)) fitted_.emplace(key, settings_.fitted(algorithm_of(series), one));
    return fitted_.at(key);
  }
  RunKeeping keeping_of(std::size_t series) const {
    return {history_checkpoints(fitted_of(series), problem_of(series).budget), settings_.targets,
            settings_.keeps_improvements, settings_.keeps_positions};
  }
  const ProblemCase& problem_of(std::size_t series) const {
    return settings_.problems[series / settings_.algorithms.size()];
  }

  // The leader always gets the first point of a batch, unless its value was saved earlier.
  bool sharing_may_pay(std::size_t series, double seconds_per_evaluation, const Team& team) const {
    if (!std::isfinite(seconds_per_evaluation)) return team.leads();
    Problem measured = problem_of(series).problem;
    // A first call finds cold caches and unmapped pages, and may take ten times as long as the
    // rest.
    measured.seconds_per_evaluation = seconds_per_evaluation / 10;
    return benchmark_workload(settings_, fitted_of(series), measured, problem_of(series).budget,
                              false)
               .useful_ranks > 1;
  }

  RunPlan plan_of(std::size_t series, std::uint64_t run) const {
    const Algorithm& algorithm = fitted_of(series);
    const ProblemCase& one = problem_of(series);
    const Problem& problem = one.problem;
    return {algorithm,
            problem.space.box(),
            one.budget,
            problem.run_key(settings_.seed, algorithm.kind->name, one.name, run),
            settings_.keeps_positions,
            evaluations_per_millisecond(algorithm, problem),
            {problem.least(), is_design(problem) ? NAN : settings_.target.value_or(NAN)},
            settings_.stall,
            problem.domain()};
  }

  // Only one plugin lives at a time, so that two entries do not share its variables. A few commands
  // do, since a persistent one is slow to start and a pool mixes the points of its runs.
  Objective& objective_for(std::size_t series, const Stop& stop) {
    constexpr std::size_t kMostCommands = 8;
    const Problem& problem = problem_of(series).problem;
    if (const auto found = objectives_.find(&problem);
        found != objectives_.end() && (problem.costly == true || watched_ == &problem))
      return *found->second;
    watch_.reset();
    watched_ = &problem;
    const bool is_crowded = objectives_.size() >= kMostCommands;
    std::erase_if(objectives_, [&](const auto& one) {
      return is_crowded || one.first->exclusive || !one.first->costly.value_or(false);
    });
    return *(objectives_[&problem] = make_minimized(problem, stop));
  }

  BenchmarkSettings settings_;
  Setting runs_setting_;
  // Each algorithm in each dimension, for each budget and number of objectives.
  using FittedKey =
      std::tuple<const AlgorithmEntry*, std::size_t, Budget::Unit, std::uint64_t, std::size_t>;
  mutable std::map<FittedKey, Algorithm> fitted_;
  std::map<const Problem*, bool> found_costly_;  // on rank 0
  std::map<const Problem*, std::unique_ptr<Objective>> objectives_;
  std::set<const Problem*> warmed_;   // whose objective has answered on this rank
  const Problem* watched_ = nullptr;  // whose objective was made last
  std::optional<OutageWatch> watch_;  // over that, if it is a user's program
  const Problem* tried_ = nullptr;
  std::optional<double> slow_trial_seconds_;  // of that, so that it is tried only once
};

}  // namespace

std::unique_ptr<Study> make_benchmark(const Options& options, const fs::path& folder) {
  auto study = std::make_unique<Benchmark>(options, folder);
  const BenchmarkSettings& settings = study->settings();
  return with_imports(std::move(study), settings, folder);
}

}  // namespace memeplex
