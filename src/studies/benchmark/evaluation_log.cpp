#include "studies/benchmark/evaluation_log.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>

namespace memeplex {
namespace {

// Quick evaluations travel together, about this long's worth at a time.
constexpr double kRequestSeconds = 0.005;
// After so many in a row, no more points go out until the watch has looked into them.
constexpr int kSuspectFailures = 3;

// All live on rank 0, and share its time.
std::atomic<int> open_logs = 0;

void add_point(std::span<const double> point, Bytes& request) {
  request.append(reinterpret_cast<const char*>(point.data()), point.size_bytes());
}

void give(const SavedEvaluation& evaluation, Evaluations result) {
  const std::span<double> outputs = result.outputs(0);
  if (evaluation.failed() || evaluation.outputs.size() != outputs.size()) {
    std::ranges::fill(outputs, NAN);
    return result.fail(0, evaluation.reason);
  }
  result[0] = evaluation.value;
  std::ranges::copy(evaluation.outputs, outputs.begin());
}

}  // namespace

Bytes answer_request(Objective& objective, const Problem& problem, const Bytes& request) {
  const std::size_t row_bytes = problem.space.dimension() * sizeof(double);
  Points points(request.size() / row_bytes, problem.space.dimension());
  for (std::size_t i = 0; i < points.size(); ++i)
    std::memcpy(points[i], &request[i * row_bytes], row_bytes);
  std::vector<double> values(points.size()), outputs(points.size() * problem.further_outputs());
  std::vector<std::string> reasons(points.size());
  const Evaluations found(values, reasons, outputs);
  const Stopwatch call;
  objective.evaluate(points.batch(), found);
  const double seconds = call.seconds() / static_cast<double>(points.size());
  problem.require_unchanged();
  Bytes answer;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (found.failed(i) && reasons[i].empty()) reasons[i] = "it gave no finite value";
    SavedEvaluation{SavedEvaluation::key_of(points.point(i)),
                    seconds,
                    values[i],
                    {found.outputs(i).begin(), found.outputs(i).end()},
                    reasons[i]}
        .append_to(answer);
  }
  return answer;
}

void OnAnyRank::evaluate(const Batch& points, Evaluations values) {
  Bytes request;
  for (std::size_t i = 0; i < points.count; ++i) add_point(points.point(i), request);
  std::ranges::fill(values, NAN);
  task_.request({request}, {[&](std::size_t, const Bytes& answer) {
                  for (std::size_t i = 0;
                       const SavedEvaluation& one : SavedEvaluation::read_all(answer))
                    give(one, values.slice(i++, 1));
                  return true;
                }});
}

EvaluationLog::EvaluationLog(const Problem& problem, Task& task, double budget)
    : problem_(problem),
      task_(task),
      budget_(budget),
      trials_(task),
      watch_(trials_, problem),
      asked_(0, problem.space.dimension()) {
  watch_.begin(task);
  ++open_logs;
}

EvaluationLog::~EvaluationLog() { --open_logs; }

void EvaluationLog::add(SavedEvaluation evaluation) {
  known_[evaluation.point].evaluations.push_back(std::move(evaluation));
}

const SavedEvaluation* EvaluationLog::find(std::uint64_t key, std::size_t number) const {
  const auto found = known_.find(key);
  const std::size_t place = problem_.noisy ? number : 0;
  return found == known_.end() || place >= found->second.evaluations.size()
             ? nullptr
             : &found->second.evaluations[place];
}

void EvaluationLog::note_working(std::span<const double> variables) {
  const std::scoped_lock lock(mutex_);
  watch_.note_working(variables);
}

void EvaluationLog::note_asked(std::span<const double> point) {
  asked_.resize(asked_.size() + 1);
  std::ranges::copy(point, asked_[asked_.size() - 1]);
}

bool EvaluationLog::recall(const Batch& points, std::size_t i, Evaluations values) {
  const std::uint64_t key = SavedEvaluation::key_of(points.point(i));
  Known& known = known_[key];
  const SavedEvaluation* evaluation = find(key, known.used);
  if (evaluation == nullptr) return false;
  ++known.used;
  give(*evaluation, values.slice(i, 1));
  if (!evaluation->failed()) watch_.note_working(points.point(i));
  note_asked(points.point(i));
  return true;
}

void EvaluationLog::evaluate(const Batch& points, Evaluations values) {
  std::ranges::fill(values, NAN);
  const auto state_of = [&](std::size_t i) -> Known& {
    return known_[SavedEvaluation::key_of(points.point(i))];
  };
  std::vector<std::size_t> left(points.count);
  std::iota(left.begin(), left.end(), 0);
  std::unique_lock lock(mutex_);
  while (!left.empty() && !task_.interrupted) {
    // A point that is already under way, for this batch or for another island, is waited for.
    std::vector<std::size_t> wanted, awaited;
    for (const std::size_t i : left) {
      if (!recall(points, i, values))
        (std::exchange(state_of(i).under_way, !problem_.noisy) ? awaited : wanted).push_back(i);
    }
    left = std::move(awaited);
    if (!wanted.empty()) {
      lock.unlock();
      const std::vector<std::size_t> unanswered = pay_for(points, wanted, values);
      lock.lock();
      for (const std::size_t i : wanted) state_of(i).under_way = false;
      left.insert(left.begin(), unanswered.begin(), unanswered.end());
      arrived_.notify_all();
    } else if (!left.empty()) {
      arrived_.wait_for(lock, std::chrono::milliseconds(100));
    }
    if (!left.empty() && task_.stop().requested()) task_.interrupted = true;
  }
  flush(false);
}

// Returns those that were not made.
std::vector<std::size_t> EvaluationLog::pay_for(const Batch& points,
                                                const std::vector<std::size_t>& wanted,
                                                Evaluations values) {
  std::unique_lock lock(mutex_);
  const auto each = static_cast<std::size_t>(
      std::clamp(kRequestSeconds / seconds_per_point_, 1.0,
                 static_cast<double>(std::min(problem_.most_points_per_call, wanted.size()))));
  lock.unlock();
  std::vector<Bytes> requests((wanted.size() + each - 1) / each);
  for (std::size_t w = 0; w < wanted.size(); ++w)
    add_point(points.point(wanted[w]), requests[w / each]);

  std::vector<std::pair<std::size_t, SavedEvaluation>> arrivals;
  std::vector<bool> answered(wanted.size());
  int failures_in_a_row = 0;
  const auto take = [&](std::size_t request, const Bytes& answer) {
    const std::scoped_lock turn(mutex_);
    std::size_t w = request * each;
    for (SavedEvaluation& evaluation : SavedEvaluation::read_all(answer)) {
      const std::size_t i = wanted.at(w);
      answered[w++] = true;
      seconds_per_point_ = evaluation.seconds;
      failures_in_a_row = evaluation.failed() ? failures_in_a_row + 1 : 0;
      // A value needs no watch, and must not wait for the rest of the batch to be saved.
      arrivals.emplace_back(i, evaluation.failed() ? evaluation : SavedEvaluation{.value = 0});
      if (!evaluation.failed()) keep(points.point(i), std::move(evaluation), values.slice(i, 1));
    }
    return failures_in_a_row < kSuspectFailures;
  };
  task_.request(std::move(requests), {take, [&] {
                                        const std::scoped_lock turn(mutex_);
                                        flush(false);
                                      }});

  lock.lock();
  for (auto& [i, evaluation] : arrivals)
    review(points.slice(i, 1), std::move(evaluation), values.slice(i, 1));
  std::vector<std::size_t> unanswered;
  for (std::size_t w = 0; w < wanted.size(); ++w) {
    if (!answered[w]) unanswered.push_back(wanted[w]);
  }
  return unanswered;
}

void EvaluationLog::keep(std::span<const double> point, SavedEvaluation evaluation,
                         Evaluations result) {
  give(evaluation, result);
  evaluation.append_to(evaluation.failed() ? doubted_ : unsaved_);
  ++known_[evaluation.point].used;
  add(std::move(evaluation));
  note_asked(point);
}

void EvaluationLog::review(const Batch& point, SavedEvaluation evaluation, Evaluations result) {
  if (task_.interrupted) return;
  if (!evaluation.failed()) {
    watch_.note_success(point.point(0));
  } else {
    evaluation.outputs.resize(problem_.further_outputs());
    watch_.note_failure(point.point(0), evaluation.reason, evaluation.seconds,
                        Evaluations(std::span(&evaluation.value, 1), {}, evaluation.outputs));
    if (task_.interrupted) return;
    if (!evaluation.failed()) evaluation.reason.clear();
    keep(point.point(0), std::move(evaluation), result);
  }
  if (!watch_.in_doubt() && !task_.interrupted) unsaved_ += std::exchange(doubted_, {});
}

void EvaluationLog::flush(bool at_end) {
  if (!unsaved_.empty() && (at_end || seconds_per_point_ >= kMostUnsavedSeconds ||
                            since_saved_.seconds() >= kMostUnsavedSeconds)) {
    task_.save_values(std::exchange(unsaved_, {}));
    since_saved_.restart();
  }
  task_.pause_wanted(std::min(1.0, static_cast<double>(asked_.size()) / budget_));
  // Each look takes longer as the log grows, and those of all runs must stay a small share of the
  // job.
  const double spacing = std::max(0.5, 30 * open_logs * observing_seconds_);
  const bool is_due = at_end ? task_.interrupted : since_observed_.seconds() >= spacing;
  if (!observer_ || asked_.size() == observed_ || !is_due) return;
  since_observed_.restart();
  observer_(asked_);
  observed_ = asked_.size();
  observing_seconds_ = since_observed_.seconds();
}

bool EvaluationLog::is_interrupted() {
  const std::scoped_lock lock(mutex_);
  return task_.interrupted;
}

bool EvaluationLog::close() {
  const std::scoped_lock lock(mutex_);
  watch_.settle();
  if (!watch_.in_doubt() && !task_.interrupted) unsaved_ += std::exchange(doubted_, {});
  flush(true);
  return !task_.interrupted;
}

}  // namespace memeplex
