#include "studies/benchmark/outage_watch.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/clock.h"
#include "base/stop.h"
#include "base/text.h"

namespace memeplex {
namespace {

constexpr std::uint64_t kFailuresBeforeFirstLook = 3;
constexpr std::uint64_t kFailuresBetweenLooks = 10;
// Messages that never repeat must not double the cost of every failure.
constexpr std::size_t kMostKinds = 20;
// A function that fails in microseconds may go on looking for a point that works.
constexpr double kLeastWastedSeconds = 0.02;

constexpr int kTries = 3;

// The numbers in what a program says tell of the point, and the rest of the kind of failure.
std::string kind_of(const std::string& message) {
  const std::size_t said = std::min(message.find_first_of("\";"), message.size());
  std::string words = message.substr(said);
  std::erase_if(words, [](char c) { return is_digit(c) || std::strchr("+-.eE ", c) != nullptr; });
  return message.substr(0, said) + words;
}

}  // namespace

void OutageWatch::begin(Task& task) {
  task_ = &task;
  doubted_.clear();
}

bool OutageWatch::works(std::span<const double> point, Evaluations result) {
  Points one(1, point.size());
  std::ranges::copy(point, one[0]);
  objective_.evaluate(one.batch(), {result, std::span(&message_, 1), result.all_outputs()});
  return !result.failed(0);
}

bool OutageWatch::works(std::span<const double> point) {
  std::vector<double> value(1), outputs(problem_.further_outputs());
  return works(point, {value, {}, outputs});
}

void OutageWatch::evaluate(const Batch& points, Evaluations values) {
  const Stopwatch call;
  reasons_.resize(points.count);
  objective_.evaluate(points, {values, reasons_, values.all_outputs()});
  const double seconds = working_.empty() ? call.seconds() / static_cast<double>(points.count) : 0;
  for (std::size_t i = 0; i < points.count && !task_->interrupted; ++i) {
    if (values.failed(i)) {
      note_failure(points.point(i), reasons_[i], seconds, values.slice(i, 1));
      reasons_[i].clear();
    } else if (working_.empty() || in_doubt()) {
      note_success(points.point(i));
    }
  }
}

void OutageWatch::note_success(std::span<const double> point) {
  note_working(point);
  if (in_doubt() && doubted_before_any_worked_) {
    settle();
  } else {
    acquit();
  }
}

void OutageWatch::note_failure(std::span<const double> point, std::string& reason, double seconds,
                               Evaluations result) {
  message_ = reason;
  seconds_unproven_ += seconds;
  if (!task_->stop().requested()) {
    look_into(point, reason, result);
    if (result.failed(0) && !reason.empty()) task_->warn("an evaluation failed: " + reason);
  }
  // A failure during a stop may be the stop's doing.
  task_->interrupted = task_->interrupted || (task_->stop().requested() && result.failed(0));
}

void OutageWatch::note_working(std::span<const double> point) {
  if (!working_.empty() || point.empty()) return;
  working_.assign(point.begin(), point.end());
  task_->share_working_point(working_);
}

bool OutageWatch::knows_working_point() {
  if (working_.empty()) working_ = task_->shared_working_point();
  return !working_.empty();
}

// The first reason may have been a passing one, so the second replaces it.
bool OutageWatch::works_at_second_try(std::span<const double> point, std::string& reason,
                                      Evaluations result) {
  message_.clear();
  if (works(point, result)) return true;
  if (!message_.empty()) reason = message_;
  message_ = reason;
  return false;
}

void OutageWatch::look_into(std::span<const double> point, std::string& reason,
                            Evaluations result) {
  if (working_.empty() && !in_doubt()) knows_working_point();
  if (!working_.empty() && own_kinds_.size() < kMostKinds &&
      !own_kinds_.contains(kind_of(reason))) {
    // The objective may have been out for just a moment.
    if (still_works(kTries) && !works_at_second_try(point, reason, result))
      own_kinds_.insert(kind_of(reason));
    return;
  }
  if (working_.empty()) {
    // A first call may fail for a cold start.
    if (!in_doubt() && works_at_second_try(point, reason, result)) return note_working(point);
    if (const std::string kind = kind_of(message_);
        first_failures_.size() < kMostKinds || first_failures_.contains(kind))
      ++first_failures_.try_emplace(kind, Tally{message_}).first->second.count;
  }
  if (!in_doubt()) {
    doubted_.assign(point.begin(), point.end());
    doubted_before_any_worked_ = working_.empty();
  }
  if (++in_a_row_ == kFailuresBeforeFirstLook || in_a_row_ % kFailuresBetweenLooks == 0) settle();
  if (working_.empty() && in_a_row_ >= problem_.most_first_failures &&
      seconds_unproven_ >= kLeastWastedSeconds && !knows_working_point()) {
    const auto count_of = [](const auto& kind) { return kind.second.count; };
    message_ = std::ranges::max_element(first_failures_, {}, count_of)->second.message;
    give_up(
        fmt::format("the objective failed at each of its first {}", counted(in_a_row_, "point")));
  }
}

void OutageWatch::settle() {
  if (!in_doubt() || task_->interrupted || !knows_working_point()) return;
  const bool was_out = !works(working_);
  if (was_out && !still_works(kTries - 1)) return;
  if ((was_out || doubted_before_any_worked_) && works(doubted_))
    return give_up("the objective failed for a while, and now works at the same point");
  if (!task_->stop().requested()) acquit();
}

bool OutageWatch::still_works(int tries) {
  for (; tries > 0 && !task_->stop().requested(); --tries) {
    if (works(working_)) return true;
  }
  give_up("the objective has stopped working, and fails at a point where it worked before");
  return false;
}

void OutageWatch::acquit() {
  doubted_.clear();
  in_a_row_ = 0;
}

void OutageWatch::give_up(const std::string& why) {
  task_->interrupted = true;
  if (task_->stop().requested()) return;
  std::string said = message_.empty() ? "" : " (" + message_ + ")";
  if (working_.empty()) said += "; if few points work, raise the problem's give_up_after";
  task_->fail_job(why + said);
}

}  // namespace memeplex
