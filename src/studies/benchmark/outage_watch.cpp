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

double OutageWatch::value_at(std::span<const double> point) {
  Points one(1, point.size());
  std::ranges::copy(point, one[0]);
  double value = NAN;
  objective_.evaluate(one.batch(), {std::span(&value, 1), std::span(&message_, 1)});
  return value;
}

void OutageWatch::evaluate(const Batch& points, Evaluations values) {
  const Stopwatch call;
  reasons_.resize(points.count);
  objective_.evaluate(points, {values, reasons_});
  if (working_.empty()) seconds_unproven_ += call.seconds();
  for (std::size_t i = 0; i < points.count && !task_->interrupted; ++i) {
    if (values.failed(i)) {
      message_ = std::exchange(reasons_[i], {});
      if (!message_.empty()) task_->warn("an evaluation failed: " + message_);
      if (!task_->stop().requested()) note_failure(points.point(i), values[i]);
      // A failure during a stop may be the stop's doing.
      task_->interrupted = task_->stop().requested() && values.failed(i);
      continue;
    }
    if (working_.empty()) note_working(points.point(i));
    if (in_doubt() && doubted_before_any_worked_) {
      settle();
    } else {
      acquit();
    }
  }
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

void OutageWatch::note_failure(std::span<const double> point, double& value) {
  if (const std::string kind = kind_of(message_);
      !working_.empty() && own_kinds_.size() < kMostKinds && !own_kinds_.contains(kind)) {
    // The objective may have been out for just a moment.
    if (still_works(kTries) && !std::isfinite(value = value_at(point))) own_kinds_.insert(kind);
    return;
  }
  if (!in_doubt()) {
    doubted_.assign(point.begin(), point.end());
    doubted_before_any_worked_ = working_.empty();
  }
  if (++in_a_row_ == kFailuresBeforeFirstLook || in_a_row_ % kFailuresBetweenLooks == 0) settle();
  if (working_.empty() && in_a_row_ >= problem_.most_first_failures &&
      seconds_unproven_ >= kLeastWastedSeconds && !knows_working_point()) {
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
