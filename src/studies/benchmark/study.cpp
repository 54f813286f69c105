#include <cmath>
#include <map>

#include "core/clock.h"
#include "core/stop.h"
#include "core/yaml.h"
#include "studies/benchmark/cost.h"
#include "studies/benchmark/logbook.h"
#include "studies/benchmark/record.h"
#include "studies/benchmark/settings.h"
#include "studies/benchmark/tables.h"

namespace memeplex {
namespace {

class Maximized final : public Objective {
 public:
  explicit Maximized(std::unique_ptr<Objective> objective) : objective_(std::move(objective)) {}

  void evaluate(const Batch& points, std::span<double> values) override {
    objective_->evaluate(points, values);
    for (double& value : values) value = -value;
  }

 private:
  std::unique_ptr<Objective> objective_;
};

std::uint64_t fingerprint_of(Setting identity) {
  if (const Setting* code = identity.find("code"); code != nullptr && code->items.empty())
    identity.erase("code");
  return identity.fingerprint(Key(0)).value();
}

// Every algorithm on every problem. A series is one such pair.
class Benchmark final : public Study {
 public:
  Benchmark(const Options& options, const std::filesystem::path& folder)
      : settings_(options, folder), runs_setting_(options["runs"]) {}

  Manifest manifest() const override {
    Manifest manifest{.study = "benchmark", .settings = to_yaml(settings_.written())};
    describe_benchmark(manifest);
    for (std::size_t s = 0; s < settings_.problems.size() * settings_.algorithms.size(); ++s) {
      const AlgorithmEntry& entry = algorithm_of(s);
      const ProblemCase& one = problem_of(s);
      const Setting identity = settings_.identity(entry, one);
      const std::uint64_t instance = one.problem.member.instance;
      manifest.series.push_back(
          {fingerprint_of(identity),
           settings_.runs,
           fmt::format("{} on {}{} at D={}", entry.label, one.label,
                       instance == 1 ? "" : fmt::format(" instance {}", instance),
                       one.problem.box.dimension),
           to_flow_yaml(identity),
           {entry.label, one.label},
           benchmark_facts(one.problem, one.users_own, marks_of(s))});
    }
    return manifest;
  }

  Workload workload(std::size_t series) const override {
    return benchmark_workload(settings_, fitted_of(series), problem_of(series).problem);
  }

  const Setting& size_setting() const override { return runs_setting_; }

  double measure_seconds(std::size_t series) override {
    Objective& objective = objective_for(series, nullptr);
    return time_by_trial(plan_of(series, 0), problem_of(series).problem, objective,
                         slow_trial_seconds_);
  }

  bool failed(const Record& record) const override { return std::isnan(record[kBest][0]); }

  std::optional<Record> run(Task& task) override {
    const Problem& problem = problem_of(task.series).problem;
    Objective* objective = &objective_for(task.series, &task);
    std::optional<Logbook> logbook;
    if (watch_) {
      watch_->begin(task);
      objective = &logbook.emplace(*watch_, problem, task);
    }

    const Stopwatch timer;
    double earlier_seconds = 0;
    Bytes state;
    if (!task.saved.state.empty()) {
      load_with(task.saved.state, [&](Archive& archive) { archive(earlier_seconds, state); });
    }
    std::optional<Run> run;
    const auto start = [&] {
      run.emplace(plan_of(task.series, task.run), *objective, task.team);
      if (!state.empty()) run->load(state);
      if (watch_) watch_->note_working(run->working_point());
    };
    // Whether the run's state may hold the failures of an outage.
    const auto in_doubt = [&] {
      if (!logbook) return false;
      watch_->note_working(run->working_point());
      watch_->settle();
      logbook->flush();
      return task.team.any(watch_->in_doubt());
    };
    const auto save = [&] {
      double seconds = earlier_seconds + timer.seconds();
      state = run->save();
      return save_with([&](Archive& archive) { archive(seconds, state); });
    };
    start();
    // A user's program was given a team on the guess that it is costly; its first batch tells.
    bool on_trial = logbook && task.may_disband;
    while (!run->advance([&] { return on_trial || task.pause_wanted(run->progress()); })) {
      const bool was_on_trial = std::exchange(on_trial, false);
      if (in_doubt()) {
        if (task.team.any(stop_requested())) return std::nullopt;
      } else if (!was_on_trial) {
        if (!task.checkpoint(save)) return std::nullopt;
      } else if (!task.team.any(task.interrupted ||
                                sharing_may_pay(task.series, *logbook, task.team))) {
        save();
        if (!task.disband()) return Record();
        start();
      }
    }
    if (in_doubt() && run->trace().best < kWorst) return std::nullopt;
    return benchmark_record(*run, problem, marks_of(task.series), settings_.keeps_improvements,
                            earlier_seconds + timer.seconds());
  }

 private:
  const AlgorithmEntry& algorithm_of(std::size_t series) const {
    return settings_.algorithms[series % settings_.algorithms.size()];
  }
  const Algorithm& fitted_of(std::size_t series) const {
    const Problem& problem = problem_of(series).problem;
    const std::pair key(&algorithm_of(series), problem.box.dimension);
    if (!fitted_.contains(key)) fitted_.emplace(key, settings_.fitted(*key.first, problem));
    return fitted_.at(key);
  }
  Marks marks_of(std::size_t series) const {
    return {history_checkpoints(fitted_of(series), settings_.budget), settings_.targets};
  }
  const ProblemCase& problem_of(std::size_t series) const {
    return settings_.problems[series / settings_.algorithms.size()];
  }

  // The leader always gets the first point of a batch, unless its value was saved earlier.
  bool sharing_may_pay(std::size_t series, const Logbook& logbook, const Team& team) const {
    if (!std::isfinite(logbook.seconds_per_evaluation())) return team.leads();
    Problem measured = problem_of(series).problem;
    // A first call finds cold caches and unmapped pages, and may take ten times as long as the
    // rest.
    measured.seconds_per_evaluation = logbook.seconds_per_evaluation() / 10;
    return benchmark_workload(settings_, fitted_of(series), measured).useful_ranks > 1;
  }

  RunPlan plan_of(std::size_t series, std::uint64_t run) const {
    const Algorithm& algorithm = fitted_of(series);
    const ProblemCase& one = problem_of(series);
    const Problem& problem = one.problem;
    const auto [function, instance] = problem.member;
    const Key key = Key(settings_.seed)
                        .with(algorithm.kind->name)
                        .with(function == 0 ? one.name : fmt::format("{} {}", one.name, function))
                        .with(problem.box.dimension)
                        .with(instance)
                        .with(run);
    return {algorithm,
            problem.box,
            settings_.budget,
            key,
            settings_.keeps_positions,
            evaluations_per_millisecond(problem),
            {problem.least(), settings_.target.value_or(NAN)}};
  }

  // Only one objective lives at a time, so two entries of one plugin do not share its variables.
  Objective& objective_for(std::size_t series, Task* task) {
    task_ = task;
    const Problem& problem = problem_of(series).problem;
    if (loaded_ != &problem) {
      watch_.reset();
      objective_.reset();
      slow_trial_seconds_.reset();
      objective_ = problem.make([this](const std::string& message) {
        if (task_ == nullptr) fail("in a trial, an evaluation failed: {}", message);
        watch_->hear(message);
        task_->warn("an evaluation failed: " + message);
      });
      if (problem.maximize) objective_ = std::make_unique<Maximized>(std::move(objective_));
      if (!problem.seconds_per_evaluation) watch_.emplace(*objective_, problem);
      loaded_ = &problem;
    }
    return *objective_;
  }

  BenchmarkSettings settings_;
  Setting runs_setting_;
  // Each algorithm in each dimension.
  mutable std::map<std::pair<const AlgorithmEntry*, std::size_t>, Algorithm> fitted_;
  const Problem* loaded_ = nullptr;
  std::unique_ptr<Objective> objective_;
  std::optional<OutageWatch> watch_;          // over a user's program
  std::optional<double> slow_trial_seconds_;  // of that objective, so that it is tried only once
  Task* task_ = nullptr;
};

}  // namespace

StudyKind benchmark_kind() {
  return {
      "benchmark",
      "optimisers on test functions or on your own objectives",
      BenchmarkSettings::options(),
      [](const Options& options, const std::filesystem::path& folder) -> std::unique_ptr<Study> {
        return std::make_unique<Benchmark>(options, folder);
      },
      benchmark_tables(),
      {"best", "evaluations", "failures", "point"},
      benchmark_verdict};
}

}  // namespace memeplex
