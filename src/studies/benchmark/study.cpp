#include "studies/benchmark/study.h"

#include <cmath>
#include <map>

#include "base/stop.h"
#include "base/yaml.h"
#include "studies/benchmark/cost.h"
#include "studies/benchmark/record.h"
#include "studies/benchmark/saved_run.h"
#include "studies/benchmark/settings.h"
#include "studies/benchmark/tables.h"

namespace memeplex {
namespace {

class Maximized final : public Objective {
 public:
  explicit Maximized(std::unique_ptr<Objective> objective) : objective_(std::move(objective)) {}

  void evaluate(const Batch& points, Evaluations values) override {
    objective_->evaluate(points, values);
    for (double& value : values) value = -value;
  }

 private:
  std::unique_ptr<Objective> objective_;
};

// For a dry run, whose times would mean nothing if a program failed.
class MustWork final : public Objective {
 public:
  explicit MustWork(Objective& objective) : objective_(objective) {}

  void evaluate(const Batch& points, Evaluations values) override {
    reasons_.resize(points.count);
    objective_.evaluate(points, {values, reasons_});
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

  Manifest manifest() const override {
    Manifest manifest{.study = "benchmark", .settings = to_yaml(settings_.written())};
    manifest.declare(benchmark_layout());
    for (std::size_t s = 0; s < settings_.problems.size() * settings_.algorithms.size(); ++s) {
      const AlgorithmEntry& entry = algorithm_of(s);
      const ProblemCase& one = problem_of(s);
      const std::uint64_t instance = one.problem.member.instance;
      manifest.series.push_back(
          {.runs = settings_.runs,
           .name = fmt::format("{} on {}{} at D={}", entry.label, one.label,
                               instance == 1 ? "" : fmt::format(" instance {}", instance),
                               one.problem.space.dimension()),
           .labels = {entry.label, one.label},
           .facts = benchmark_facts(one.problem, one.users_own, milestones_of(s)),
           .revision = entry.algorithm.kind->revision});
      manifest.series.back().identify(settings_.identity(entry, one));
    }
    return manifest;
  }

  Workload workload(std::size_t series) const override {
    return benchmark_workload(settings_, fitted_of(series), problem_of(series).problem);
  }

  const Setting& size_setting() const override { return runs_setting_; }

  double measure_seconds(std::size_t series, const Stop& stop) override {
    MustWork objective(objective_for(series, stop));
    return time_by_trial(plan_of(series, 0), problem_of(series).problem, objective,
                         slow_trial_seconds_);
  }

  bool failed(const Record& record) const override {
    return std::isnan(record[&BenchmarkRun::best]);
  }

  std::optional<Record> run(Task& task) override {
    const Problem& problem = problem_of(task.series).problem;
    Objective& objective = objective_for(task.series, task.stop());
    SavedRun saved(plan_of(task.series, task.run), task);
    const bool finished =
        watch_ ? saved.finish(*watch_, problem,
                              [&](double seconds) {
                                return sharing_may_pay(task.series, seconds, task.team);
                              })
               : saved.finish(objective);
    if (!finished) return saved.left_to_leader() ? std::optional(Record()) : std::nullopt;
    return benchmark_record(saved.run(), problem, milestones_of(task.series),
                            settings_.keeps_improvements, saved.seconds());
  }

 private:
  const AlgorithmEntry& algorithm_of(std::size_t series) const {
    return settings_.algorithms[series % settings_.algorithms.size()];
  }
  const Algorithm& fitted_of(std::size_t series) const {
    const Problem& problem = problem_of(series).problem;
    const std::pair key(&algorithm_of(series), problem.space.dimension());
    if (!fitted_.contains(key)) fitted_.emplace(key, settings_.fitted(*key.first, problem));
    return fitted_.at(key);
  }
  Milestones milestones_of(std::size_t series) const {
    return {history_checkpoints(fitted_of(series), settings_.budget), settings_.targets};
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
                        .with(problem.space.dimension())
                        .with(instance)
                        .with(run);
    return {algorithm,
            problem.space.box(),
            settings_.budget,
            key,
            settings_.keeps_positions,
            evaluations_per_millisecond(problem),
            {problem.least(), settings_.target.value_or(NAN)}};
  }

  // Only one objective lives at a time, so two entries of one plugin do not share its variables.
  Objective& objective_for(std::size_t series, const Stop& stop) {
    const Problem& problem = problem_of(series).problem;
    if (loaded_ != &problem) {
      watch_.reset();
      objective_.reset();
      slow_trial_seconds_.reset();
      objective_ = problem.make(stop);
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
};

}  // namespace

std::unique_ptr<Study> make_benchmark(const Options& options, const fs::path& folder) {
  return std::make_unique<Benchmark>(options, folder);
}

}  // namespace memeplex
