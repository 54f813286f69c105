#include "studies/benchmark/costly_run.h"

#include <algorithm>

#include "base/thread_team.h"
#include "problems/posed_objective.h"

namespace memeplex {
namespace {

// Answers from a log, and ends at the first point that it lacks.
class Replay final : public Objective {
 public:
  struct Lacking {};

  explicit Replay(const EvaluationLog& log) : log_(log) {}

  void evaluate(const Batch& points, Evaluations values) override {
    for (std::size_t i = 0; i < points.count; ++i) {
      const std::uint64_t key = SavedEvaluation::key_of(points.point(i));
      const SavedEvaluation* known = log_.find(key, uses_[key]);
      if (known == nullptr) throw Lacking();
      ++uses_[key];
      ++answered;
      values[i] = known->value;
      std::ranges::copy(known->outputs, values.outputs(i).begin());
    }
  }

  std::uint64_t answered = 0;

 private:
  const EvaluationLog& log_;
  std::unordered_map<std::uint64_t, std::size_t> uses_;
};

void append_points(const Points& more, Points& all) {
  const std::size_t first = all.size();
  all.resize(first + more.size());
  for (std::size_t i = 0; i < more.size(); ++i) std::ranges::copy(more.point(i), all[first + i]);
}

}  // namespace

CostlyRun::CostlyRun(const RunPlan& plan, const Problem& problem, const RunKeeping& keeping,
                     Task& task)
    : plan_(plan),
      problem_(problem),
      keeping_(keeping),
      task_(task),
      log_(problem, task, plan.algorithm.most_evaluations(plan.budget)),
      earlier_variables_(0, problem.space.dimension()) {
  if (!task.earlier.empty()) take_up_earlier_run();
  for (SavedEvaluation& evaluation : SavedEvaluation::read_all(task.saved.values)) {
    if (evaluation.outputs.size() > problem.further_outputs())
      throw UnfitArchive("an evaluation in it has more outputs than the problem");
    earlier_seconds_ +=
        std::isnan(evaluation.seconds) ? 0 : evaluation.seconds / static_cast<double>(task.ranks);
    log_.add(std::move(evaluation));
  }
}

// It had a smaller budget, or a shorter timeout.
void CostlyRun::take_up_earlier_run() {
  const auto earlier = task_.earlier.as<BenchmarkRun>();
  const bool has_more_time = problem_.timeout > earlier.timeout;
  Points variables(0, problem_.space.dimension());
  std::uint64_t asked = 0;
  each_evaluation(earlier, problem_.space.dimension(), [&](const LoggedEvaluation& row) {
    variables.resize(variables.size() + 1);
    std::ranges::copy(row.variables, variables[variables.size() - 1]);
    asked += row.status == LoggedEvaluation::kSkipped ? 0 : 1;
    if (row.status == LoggedEvaluation::kSkipped || row.repeats > 0 ||
        (has_more_time && row.reason.starts_with(kTimedOut)))
      return;
    log_.add({SavedEvaluation::key_of(row.variables),
              row.seconds,
              problem_.maximize ? -row.outputs[0] : row.outputs[0],
              {row.outputs.begin() + 1, row.outputs.end()},
              std::string(row.reason)});
    if (row.status != LoggedEvaluation::kFailed) log_.note_working(row.variables);
  });
  earlier_seconds_ = earlier.seconds;
  if (has_more_time || variables.size() == 0 || retraces_earlier_run(asked)) return;
  task_.warn(
      "with the raised budget it begins a new search from its best points, so its results will "
      "differ from those of a fresh study");
  earlier_variables_ = std::move(variables);
  continue_from(ledger_of(earlier_variables_), earlier.evaluations);
}

// An optimiser that does not plan by its budget asks for the same points again, and then for more.
bool CostlyRun::retraces_earlier_run(std::uint64_t evaluations) {
  Replay replay(log_);
  PosedObjective posed(problem_, replay);
  try {
    Run(plan_, posed).finish();
  } catch (const Replay::Lacking&) {
    return replay.answered >= evaluations;
  }
  return true;
}

// A new search spends the rest of the budget, with a first population of points already paid for.
void CostlyRun::continue_from(const Ledger& earlier, std::uint64_t evaluations) {
  past_ = {.best = earlier.trace.best};
  plan_.past = &past_;
  plan_.budget = {Budget::kEvaluations,
                  plan_.budget.at(problem_.space.dimension()).amount - evaluations};
  plan_.key = plan_.key.with("continued").with(evaluations);
  plan_.domain.start.clear();
  if (problem_.objectives.empty()) {
    choose_seeds(earlier);
  } else {
    plan_.earlier = &earlier_solutions_.emplace(earlier.solutions);
  }
}

void CostlyRun::choose_seeds(const Ledger& earlier) {
  const std::size_t dimension = problem_.space.dimension();
  std::vector<double> merits;
  for (std::size_t at = 0; at < earlier.trace.positions.size(); at += 1 + dimension)
    merits.push_back(earlier.trace.positions[at]);
  seeds_.emplace(0, dimension);
  for (const std::uint32_t i : ranked(merits)) {
    const std::size_t count = seeds_->size();
    if (merits[i] == kWorst || (count > 0 && merits[i] == seeds_->f.back())) continue;
    seeds_->resize(count + 1);
    seeds_->f[count] = merits[i];
    problem_.space.encode(earlier_variables_.point(i), seeds_->x.batch().point(count));
  }
  if (seeds_->size() == 0) return;
  if (plan_.algorithm.models_constraints() || problem_.constraints.penalty) {
    plan_.domain.start.assign(seeds_->x.point(0).begin(), seeds_->x.point(0).end());
  } else {
    plan_.seeds = &*seeds_;
  }
}

Points CostlyRun::variables_in(const Trace& trace) const {
  const std::size_t dimension = problem_.space.dimension();
  Points variables(trace.positions.size() / (1 + dimension), dimension);
  for (std::size_t i = 0; i < variables.size(); ++i)
    problem_.space.decode(std::span(trace.positions).subspan(i * (1 + dimension) + 1, dimension),
                          variables.batch().point(i));
  return variables;
}

CostlyRun::Ledger CostlyRun::ledger_of(const Points& variables) const {
  Replay unused(log_);
  PosedObjective posed(problem_, unused);
  const Constraints& constraints = problem_.constraints;
  Ledger ledger{.trace = {.keeps_positions = true},
                .solutions = {problem_.space.dimension(), problem_.objective_count()}};
  std::vector<double> objectives(problem_.objectives.size()), point(problem_.space.dimension());
  EvaluationTable table(ledger.fields);
  std::unordered_map<std::uint64_t, std::pair<std::size_t, std::uint64_t>>
      seen;  // how often, and first where
  std::vector<double> row(constraints.count()), merits(variables.size()), outputs;
  double best = HUGE_VAL;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    LoggedEvaluation logged{
        .variables = variables.point(i), .status = LoggedEvaluation::kSkipped, .seconds = 0};
    outputs.assign(1 + problem_.further_outputs(), NAN);
    double value = NAN;
    if (!posed.rules_out(logged.variables, row)) {
      const std::uint64_t key = SavedEvaluation::key_of(logged.variables);
      auto& [uses, first] = seen.try_emplace(key, 0, i + 1).first->second;
      const SavedEvaluation& known = *log_.find(key, uses);
      logged.repeats = uses++ > 0 && !problem_.noisy ? first : 0;
      logged.seconds = logged.repeats > 0 ? 0 : known.seconds;
      logged.reason = known.reason;
      if (!known.failed()) {
        value = known.value;
        outputs[0] = problem_.maximize ? -value : value;
        std::ranges::copy(known.outputs, outputs.begin() + 1);
      }
      posed.add_outputs(logged.variables, value, std::span(outputs).subspan(1), row);
      logged.status = known.failed()                   ? LoggedEvaluation::kFailed
                      : constraints.violation(row) > 0 ? LoggedEvaluation::kInfeasible
                                                       : LoggedEvaluation::kOk;
      if (known.reason.starts_with(kTimedOut)) ledger.fields.timeout = problem_.timeout;
    }
    logged.outputs = outputs;
    logged.violation =
        logged.status == LoggedEvaluation::kFailed ? NAN : constraints.violation(row);
    merits[i] = row.empty() ? value : merit_of(value, constraints.violation(row));
    table.add(logged);
    if (!objectives.empty()) {
      for (std::size_t k = 0; k < objectives.size(); ++k)
        objectives[k] = posed.objective(k, logged.variables, value, std::span(outputs).subspan(1));
      merits[i] = merit_of(usable_or_nan(0, objectives), constraints.violation(row));
      problem_.space.encode(logged.variables, point);
      if (logged.repeats == 0) ledger.solutions.add(point, objectives, merits[i]);
    } else if (merits[i] < best) {
      best = merits[i];
      ledger.fields.outputs.assign(outputs.begin() + 1, outputs.end());
    }
  }
  ledger.trace.record(Points(variables).batch(), merits);
  return ledger;
}

void CostlyRun::add_earlier_fronts(BenchmarkRun& fields) const {
  const std::span<const double> earlier = task_.earlier[&BenchmarkRun::front_history];
  fields.front_history.assign(earlier.begin(), earlier.end());
}

std::size_t CostlyRun::threads() const {
  constexpr std::size_t kMostThreads = 64;
  if (task_.ranks == 1) return 1;
  const std::size_t islands = plan_.algorithm.migration.islands;
  const std::size_t groups = problem_.constraints.count() > 0 ? 1 : plan_.algorithm.shape.groups;
  return std::min({islands * groups, 4 * task_.ranks, kMostThreads});
}

std::optional<Record> CostlyRun::finish() {
  const auto ledger_after_earlier = [&](const Points& variables) {
    Points all = earlier_variables_;
    append_points(variables, all);
    return ledger_of(all);
  };
  log_.observe_with([&](const Points& asked) {
    Ledger ledger = ledger_after_earlier(asked);
    ledger.fields.seconds = seconds();
    if (!problem_.objectives.empty())
      add_front({ledger.solutions.front()}, problem_, ledger.fields);
    const Record so_far =
        benchmark_record(ledger.trace, problem_, keeping_, std::move(ledger.fields));
    task_.save_progress(so_far, best_of(so_far, problem_));
  });

  plan_.keeps_positions = true;
  Trace trace;
  std::uint64_t iterations = 0;
  std::vector<Arrival> arrivals;
  std::optional<FrontHistory> found;
  on_team(threads(), [&](Team team) {
    PosedObjective posed(problem_, log_);
    Run run(plan_, posed, team);
    if (!run.advance([&] { return log_.is_interrupted(); })) return;
    std::vector<Arrival> own = run.arrivals();
    if (!problem_.objectives.empty()) {
      FrontHistory history = run.front_history();
      if (team.leads()) found = std::move(history);
    }
    if (team.leads())
      std::tie(trace, iterations, arrivals) =
          std::tuple(run.trace(), run.iterations(), std::move(own));
  });
  if (!log_.close()) return std::nullopt;

  Ledger ledger = ledger_after_earlier(variables_in(trace));
  ledger.fields.iterations =
      iterations + (plan_.past != nullptr ? task_.earlier[&BenchmarkRun::iterations] : 0);
  ledger.fields.continued_from = earlier_variables_.size();
  ledger.fields.seconds = seconds();
  if (found && plan_.past != nullptr) add_earlier_fronts(ledger.fields);
  if (found) add_front(*found, problem_, ledger.fields);
  add_migrations(arrivals, problem_, ledger.fields);
  return benchmark_record(ledger.trace, problem_, keeping_, std::move(ledger.fields));
}

}  // namespace memeplex
