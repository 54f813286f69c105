#include "jobs/coordinator.h"

#include "core/stop.h"
#include "jobs/console.h"

namespace memeplex {
namespace {

constexpr double kSyncSeconds = 5;
// After an error the other ranks get this long to save their state. The failed rank's team never
// will, since it waits for that rank.
constexpr double kGraceSeconds = 3;
constexpr std::size_t kMostWarnings = 10;

}  // namespace

Coordinator::Coordinator(World& world, Workspace& workspace, Results& results, Schedule schedule,
                         std::string how_to_go_on)
    : world_(world),
      workspace_(workspace),
      results_(results),
      how_to_go_on_(std::move(how_to_go_on)),
      schedule_(std::move(schedule)) {
  if (world.size() > 1) server_ = std::thread([this] { serve_other_ranks(); });
  housekeeper_ = std::thread([this] { keep_house(); });
}

Coordinator::~Coordinator() { end_threads(); }

void Coordinator::end_threads() {
  if (server_.joinable()) server_.join();
  if (housekeeper_.joinable()) housekeeper_.join();
}

void Coordinator::finish() {
  end_threads();
  if (!error_.empty()) throw Error(error_);
}

RunId Coordinator::id_of(std::size_t series, std::uint64_t run) const {
  return {results_.manifest().series[series].fingerprint, run};
}

void Coordinator::note_error(const std::string& message) {
  request_stop();
  if (!error_.empty()) return;
  error_ = fmt::format("{}; the work saved so far is intact, and {}", message, how_to_go_on_);
  since_error_.restart();
}

Assignment Coordinator::handle(std::size_t rank, Report report) {
  const std::scoped_lock lock(mutex_);
  if (report.stopping) request_stop();
  if (!report.error.empty()) note_error(report.error);
  if (report.leaving && ++ranks_left_ == world_.size()) all_left_.notify_all();
  try {
    return answer(rank, report);
  } catch (const std::exception& error) {
    note_error(describe_failure(error));
    return {};
  }
}

Assignment Coordinator::answer(std::size_t rank, Report& report) {
  for (FinishedRun& run : report.finished) run.id = id_of(report.series, run.id.run);
  if (!report.finished.empty()) workspace_.save_finished(report.finished);
  schedule_.note(rank, report);
  for (FinishedRun& run : report.finished) results_.put(run.id, std::move(run.record));

  const RunId under_way = id_of(report.series, report.run);
  // A team member's values may arrive after its leader has finished the run.
  if (!report.values.empty() && !results_.has(under_way))
    workspace_.save_values(under_way, report.values);
  if (!report.state.empty()) workspace_.save_state(under_way, report.state);
  if (!report.warning.empty() && warned_series_.size() < kMostWarnings &&
      warned_series_.insert(report.series).second) {
    warn(results_.manifest().series[report.series].name + ": " + report.warning);
  }
  if (!report.working_point.empty()) working_points_[report.series] = report.working_point;
  if (report.wants_working_point) return {.working_point = working_points_[report.series]};
  if (!report.wants_work || stop_requested()) return {};

  const auto has_begun = [&](std::size_t series, std::uint64_t run) {
    return workspace_.has_begun(id_of(series, run));
  };
  Assignment assignment = schedule_.next(has_begun);
  if (assignment.runs.empty()) return assignment;
  const std::uint32_t run = assignment.runs[0];
  if (has_begun(assignment.series, run))
    assignment.saved = workspace_.read_checkpoint(id_of(assignment.series, run));
  if (const std::optional<std::size_t> earlier = schedule_.follows(assignment.series)) {
    assignment.followed = results_.records(results_.manifest().series[*earlier])[run];
  }
  return assignment;
}

// Each other rank gets exactly one stop message: when a stop is asked for, or else at the end.
void Coordinator::serve_other_ranks() {
  const auto tell_others = [&](World::Channel channel) {
    for (std::size_t rank = 1; rank < world_.size(); ++rank) world_.send(channel, rank, {});
  };
  bool told_to_stop = false;
  for (Stopwatch idle;;) {
    if (std::optional<World::Message> message = world_.try_receive(World::kReport, std::nullopt)) {
      auto report = from_bytes<Report>(message->bytes);
      const bool needs_answer = report.needs_answer();
      const Assignment assignment = handle(message->from, std::move(report));
      if (needs_answer) world_.send(World::kReply, message->from, to_bytes(assignment));
      idle.restart();
    } else {
      sleep_seconds(std::clamp(idle.seconds() / 4, 20e-6, 2e-3));
    }
    std::unique_lock lock(mutex_);
    const bool over = ranks_left_ == world_.size();
    if (!over) abort_if_stuck();
    lock.unlock();
    if (!told_to_stop && (over || stop_requested())) {
      tell_others(World::kStop);
      told_to_stop = true;
    }
    if (over) return tell_others(World::kOver);
  }
}

void Coordinator::abort_if_stuck() {
  if (error_.empty() || since_error_.seconds() < kGraceSeconds) return;
  say("error: " + error_);
  world_.abort(EXIT_FAILURE);
}

void Coordinator::keep_house() {
  ProgressLine progress;
  Stopwatch since_sync;
  std::unique_lock lock(mutex_);
  while (!all_left_.wait_for(lock, std::chrono::milliseconds(250),
                             [&] { return ranks_left_ == world_.size(); })) {
    if (progress.due())
      progress.show(schedule_.finished(), schedule_.total(), schedule_.share_done());
    if (since_sync.seconds() < kSyncSeconds) continue;
    lock.unlock();
    std::string failure;
    try {
      workspace_.sync();
    } catch (const Error& error) {
      failure = error.what();
    }
    lock.lock();
    if (!failure.empty()) note_error(failure);
    since_sync.restart();
  }
}

}  // namespace memeplex
