#include "runtime/coordinator.h"

#include "runtime/console.h"

namespace memeplex {
namespace {

constexpr double kSyncSeconds = 5;
// After an error the job is aborted once no rank has saved its state for this long. The failed
// rank's team never will, since it waits for that rank.
constexpr double kGraceSeconds = 3;
constexpr std::size_t kMostWarnings = 10;

}  // namespace

Coordinator::Coordinator(World& world, Stop& stop, Workspace& workspace, Results& results,
                         Schedule schedule, std::map<RunId, HeadStart> head_starts,
                         std::string how_to_go_on)
    : world_(world),
      stop_(stop),
      workspace_(workspace),
      results_(results),
      how_to_go_on_(std::move(how_to_go_on)),
      pool_(world.size()),
      schedule_(std::move(schedule)),
      head_starts_(std::move(head_starts)),
      answered_at_(world.size()) {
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
  stop_.request();
  if (!error_.empty()) return;
  error_ = fmt::format("{}; the work saved so far is intact, and {}", message, how_to_go_on_);
  since_trouble_.restart();
}

Assignment Coordinator::handle(std::size_t rank, Status status) {
  const std::scoped_lock lock(mutex_);
  if (status.stopping) stop_.request();
  if (!status.error.empty()) note_error(status.error);
  if (status.ticket != 0)
    pool_.finish(status.ticket, std::move(status.answers), status.answering_seconds);
  if (status.leaving && ++ranks_left_ == world_.size()) all_left_.notify_all();
  try {
    return answer(rank, status);
  } catch (const std::exception& error) {
    note_error(describe_failure(error));
    return {};
  }
}

Assignment Coordinator::answer(std::size_t rank, Status& status) {
  for (FinishedRun& run : status.finished) run.id = id_of(status.series, run.id.run);
  if (!status.finished.empty()) workspace_.save_finished(status.finished);
  schedule_.note(rank, status);
  for (FinishedRun& run : status.finished) results_.put(run.id, std::move(run.record));

  const RunId under_way = id_of(status.series, status.run);
  // A team member's values may arrive after its leader has finished the run.
  if (!status.values.empty() && !results_.has(under_way))
    workspace_.save_values(under_way, status.values);
  if (!status.state.empty()) {
    workspace_.save_state(under_way, status.state);
    since_trouble_.restart();
  }
  if (!status.progress.empty()) workspace_.save_progress(under_way, status.progress);
  if (status.best.loss < HUGE_VAL && status.best.loss < best_[status.series].loss)
    best_[status.series] = status.best;
  if (!status.warning.empty() && warned_series_.size() < kMostWarnings &&
      warned_series_.insert(status.series).second) {
    warn(results_.manifest().series[status.series].name + ": " + status.warning);
  }
  if (!status.working_point.empty()) working_points_[status.series] = status.working_point;
  if (status.wants_working_point) return {.working_point = working_points_[status.series]};
  if (!status.wants_work || stop_.requested()) return {};

  const auto has_begun = [&](std::size_t series, std::uint64_t run) {
    return workspace_.has_begun(id_of(series, run));
  };
  Assignment assignment = schedule_.next(status.pooled, [&](std::size_t series, std::uint64_t run) {
    return has_begun(series, run) || head_starts_.contains(id_of(series, run));
  });
  if (assignment.runs.empty()) return assignment;
  const std::uint32_t run = assignment.runs[0];
  if (has_begun(assignment.series, run))
    assignment.saved = workspace_.read_checkpoint(id_of(assignment.series, run));
  if (auto start = head_starts_.extract(id_of(assignment.series, run))) {
    assignment.earlier = std::move(start.mapped().earlier);
    assignment.saved.values += start.mapped().values;
  }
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
      take_report(*message);
      idle.restart();
    } else {
      sleep_seconds(nap_seconds(idle.seconds()));
    }
    deal_runs();
    deal_requests();
    std::unique_lock lock(mutex_);
    const bool over = ranks_left_ == world_.size();
    if (!over) abort_if_stuck();
    lock.unlock();
    if (!told_to_stop && (over || stop_.requested())) {
      pool_.wake_askers();
      tell_others(World::kStop);
      told_to_stop = true;
    }
    if (over) return tell_others(World::kOver);
  }
}

// Looking for a report costs more than taking one, and in Open MPI grows with the ranks. So reports
// are left to gather, for about a hundredth of the time that the quickest work of late has taken.
double Coordinator::nap_seconds(double idle_seconds) const {
  return std::max(std::clamp(idle_seconds / 4, 20e-6, 2e-3),
                  std::min((clock_.seconds() - latest_round_) / 128, 0.025));
}

void Coordinator::take_report(const World::Message& report) {
  auto status = from_bytes<Status>(report.bytes);
  const bool is_free = status.wants_work || status.wants_request;
  if (is_free) (status.wants_work ? wanting_runs_ : wanting_requests_).push_back(report.from);
  if (status.needs_answer()) latest_round_ = std::max(latest_round_, answered_at_[report.from]);
  const bool needs_answer = status.needs_answer() && !is_free;
  status.wants_work = false;
  const Assignment answer = handle(report.from, std::move(status));
  if (needs_answer) reply(report.from, answer);
}

void Coordinator::reply(std::size_t rank, const Assignment& assignment) {
  answered_at_[rank] = clock_.seconds();
  world_.post(World::kReply, rank, to_bytes(assignment));
}

// A rank waits for its answer until the next run can begin, or there is none.
void Coordinator::deal_runs() {
  for (; !wanting_runs_.empty(); wanting_runs_.pop_front()) {
    const Assignment assignment = handle(wanting_runs_.front(), {.wants_work = true});
    if (assignment.must_wait) return;
    reply(wanting_runs_.front(), assignment);
  }
}

// Likewise until there is a request, or there will be none.
void Coordinator::deal_requests() {
  for (; !wanting_requests_.empty(); wanting_requests_.pop_front()) {
    const Assignment assignment{.request = pool_.take()};
    if (assignment.request.ticket == 0 && !pool_.is_closed()) return;
    reply(wanting_requests_.front(), assignment);
  }
}

// Of the last series that has told of one.
std::string Coordinator::describe_best() const {
  if (best_.empty()) return "";
  const auto& [series, best] = *best_.rbegin();
  const std::vector<Series>& all = results_.manifest().series;
  return fmt::format("best {:.8g}{}", best.value,
                     all.size() > 1 ? " (" + all[series].name + ")" : "");
}

void Coordinator::abort_if_stuck() {
  if (error_.empty() || since_trouble_.seconds() < kGraceSeconds) return;
  say("error: " + error_);
  world_.abort(EXIT_FAILURE);
}

void Coordinator::keep_house() {
  ProgressLine progress;
  Stopwatch since_sync;
  std::unique_lock lock(mutex_);
  const auto sync = [&] {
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
  };
  while (!all_left_.wait_for(lock, std::chrono::milliseconds(250),
                             [&] { return ranks_left_ == world_.size(); })) {
    if (progress.due())
      progress.show(schedule_.finished(), schedule_.total(), schedule_.share_done(),
                    describe_best());
    if (since_sync.seconds() >= kSyncSeconds) sync();
  }
  // It may end without writing its output.
  if (stop_.requested()) sync();
}

}  // namespace memeplex
