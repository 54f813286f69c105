#include "runtime/worker.h"

#include "base/stop.h"
#include "base/thread_team.h"

namespace memeplex {
namespace {

// How often a rank listens for a stop, and sees whether a report is due.
constexpr double kLookSeconds = 0.25;

class Worker final : public Task {
 public:
  Worker(World& world, Stop& stop, Coordinator* coordinator, Study& study, const Manifest& manifest,
         Layout layout, double checkpoint_seconds, std::size_t id)
      : world_(world),
        id_(id),
        stop_(stop),
        coordinator_(coordinator),
        study_(study),
        manifest_(manifest),
        layout_(layout),
        checkpoint_seconds_(checkpoint_seconds),
        whole_team_(world.everyone().split(layout.teams).second) {}

  void work() {
    if (layout_.pooled_runs > 0) serve_pool();
    do_runs();
    status_.leaving = true;
    send();
    if (coordinator_ != nullptr) return;
    if (!told_to_stop_) world_.receive(World::kStop, 0);
    // Until all have left, the coordinator may have to abort.
    world_.receive(World::kOver, 0);
  }

  template <class Step>
  void noting_errors(Step step) {
    try {
      step();
    } catch (const UnfitArchive& unfit) {
      status_.error = fmt::format(
          "its saved state does not suit this memeplex ({}); remove {} from the work folder to "
          "redo that run",
          unfit.what(), run_file_name({manifest_.series[series].fingerprint, run}, "state"));
    } catch (const std::exception& failure) {
      status_.error = describe_failure(failure);
    } catch (...) {
      status_.error = "an objective threw something that is no std::exception";
    }
  }

  bool pause_wanted(double progress) override {
    if (!first_progress_) first_progress_ = progress;
    if (team.leads()) {
      status_.share_gained = progress - *first_progress_;
      status_.share_left = 1 - progress;
    }
    keep_in_touch();
    return stop_.requested() || since_checkpoint_.seconds() >= checkpoint_seconds_;
  }

  bool checkpoint(const std::function<Bytes()>& state) override {
    if (team.any(interrupted)) return false;
    Bytes bytes = state();
    status_.values.clear();
    if (team.leads()) {
      status_.state = std::move(bytes);
      send();
    }
    since_checkpoint_.restart();
    // Also holds the team back until the state is saved, which drops the values sent before it.
    return !team.any(stop_.requested());
  }

  void save_values(const Bytes& values) override {
    status_.values += values;
    if (pooled || stop_.requested() || report_is_due()) send();
  }

  void warn(const std::string& message) override {
    if (warned_series_ == series) return;
    warned_series_ = series;
    status_.warning = message;
    send();
  }

  void save_progress(const Record& so_far, BestSoFar best) override {
    status_.progress = so_far;
    show_best(best);
    // Any other run's goes with its state.
    if (pooled) send();
  }

  void show_best(BestSoFar best) override { status_.best = best; }

  void request(std::vector<Bytes> bodies, const Requester& requester) override {
    if (ranks > 1) return coordinator_->pool().ask(series, std::move(bodies), requester, stop_);
    for (std::size_t i = 0; i < bodies.size() && !stop_.requested(); ++i) {
      const bool wants_more = requester.take(i, study_.answer(series, bodies[i], stop_));
      requester.tick();
      if (!wants_more) return;
    }
  }

  const Stop& stop() const override { return stop_; }

  void fail_job(const std::string& message) override {
    stop_.request();
    status_.error = in_this_run(message);
    send();
  }

  void share_working_point(const std::vector<double>& point) override {
    status_.working_point = point;
    send();
  }

  std::vector<double> shared_working_point() override {
    status_.wants_working_point = true;
    return send().working_point;
  }

 private:
  std::string in_this_run(const std::string& message) const {
    return fmt::format(
        "run {} of {}{}: {}", run + 1, manifest_.series[series].name,
        world_.size() > 1 && !pooled ? fmt::format(", on rank {}", world_.rank()) : "", message);
  }

  bool report_is_due() const { return since_report_.seconds() >= report_seconds(world_.size()); }

  void keep_in_touch() {
    if (since_look_.seconds() < kLookSeconds) return;
    since_look_.restart();
    listen_for_stop();
    if (report_is_due()) send();
  }

  void listen_for_stop() {
    if (coordinator_ != nullptr || told_to_stop_ || !world_.try_receive(World::kStop, 0)) return;
    told_to_stop_ = true;
    stop_.request();
  }

  void do_runs() {
    noting_errors([&] {
      while (do_assignment(ask_for_work())) {
      }
    });
    if (!status_.error.empty()) status_.error = in_this_run(status_.error);
  }

  void do_pooled_runs() {
    Worker driver(world_, stop_, coordinator_, study_, manifest_, layout_, checkpoint_seconds_,
                  world_.size() + drivers_begun_++);
    driver.whole_team_ = Team();
    driver.pooled = true;
    driver.ranks = world_.size();
    driver.do_runs();
    driver.send();
  }

  // Pooled runs live in threads of rank 0, enough of them to have a request out for every rank. The
  // main thread of each rank answers, so an objective is still called from one thread.
  void serve_pool() {
    if (world_.size() == 1) return do_pooled_runs();
    std::jthread drivers;
    if (coordinator_ != nullptr) {
      drivers = std::jthread([this] {
        on_team(layout_.pooled_runs, [this](Team) { do_pooled_runs(); });
        coordinator_->pool().close();
      });
    }
    for (;;) {
      status_.wants_request = coordinator_ == nullptr;
      Request request = send().request;
      if (coordinator_ != nullptr) request = coordinator_->pool().await();
      if (request.ticket == 0) return;
      noting_errors([&] { answer(request); });
      if (!status_.error.empty())
        status_.error = fmt::format("{}, on rank {}: {}", manifest_.series[request.series].name,
                                    world_.rank(), status_.error);
    }
  }

  // If they prove slow, the rest are left for other ranks.
  void answer(const Request& request) {
    status_.ticket = request.ticket;
    const Stopwatch timer;
    for (const Bytes& body : request.bodies) {
      if (stop_.requested() || status_.answering_seconds > 2 * request_seconds(world_.size()))
        return;
      status_.answers.push_back(study_.answer(request.series, body, stop_));
      status_.answering_seconds = timer.seconds();
    }
  }

  Assignment send() {
    status_.series = series;
    status_.run = run;
    status_.stopping = stop_.requested();
    Status status = std::exchange(status_, {});
    since_report_.restart();
    if (coordinator_ != nullptr) return coordinator_->handle(id_, std::move(status));
    world_.send(World::kReport, 0, to_bytes(status));
    listen_for_stop();
    if (!status.needs_answer()) return {};
    return from_bytes<Assignment>(world_.receive(World::kReply, 0));
  }

  Assignment ask_for_work() {
    Assignment assignment;
    for (const Backoff backoff; whole_team_.leads(); backoff.wait()) {
      status_.wants_work = true;
      status_.pooled = pooled;
      assignment = send();
      if (!assignment.must_wait) break;
    }
    if (whole_team_.size() == 1) return assignment;
    return from_bytes<Assignment>(whole_team_.broadcast(to_bytes(assignment)));
  }

  // Returns false if there was nothing to do.
  bool do_assignment(Assignment assignment) {
    if (assignment.runs.empty()) return false;
    series = assignment.series;
    const Block crew(layout_.crew(whole_team_.size(), study_.workload(series)), 1, 0);
    if (!crew.holds(whole_team_.member())) return true;
    may_disband = crew.count > 1 && !layout_.chosen_by_user;
    saved = std::move(assignment.saved);
    followed = std::move(assignment.followed);
    earlier = std::move(assignment.earlier);
    for (const std::uint32_t number : assignment.runs) {
      team = whole_team_.part(crew);
      if (team.any(stop_.requested())) {
        stop_.request();
        break;
      }
      // Whichever member heard of a stop, the leader must pass it on.
      if (!do_run(number)) stop_.request();
    }
    return true;
  }

  // Returns false if the run was given up.
  bool do_run(std::uint64_t number) {
    run = number;
    first_progress_.reset();
    since_checkpoint_.restart();
    const Stopwatch timer;
    std::optional<Record> record = study_.run(*this);
    if (!record || team.any(interrupted)) {
      if (!status_.values.empty() || !status_.progress.empty()) send();
      return false;
    }
    // What is unsent of the run's course is needless now.
    status_ = {.finished = std::move(status_.finished),
               .seconds = status_.seconds,
               .best = whole_team_.leads() ? status_.best : BestSoFar()};
    if (!whole_team_.leads()) return true;
    status_.finished.push_back({{manifest_.series[series].fingerprint, run}, std::move(*record)});
    status_.seconds += timer.seconds();
    keep_in_touch();
    return true;
  }

  World& world_;
  std::size_t id_;  // the rank, or beyond the ranks for a thread that makes pooled runs
  Stop& stop_;
  Coordinator* coordinator_;
  Study& study_;
  const Manifest& manifest_;
  Layout layout_;
  double checkpoint_seconds_;
  Team whole_team_;

  Status status_;
  Stopwatch since_report_, since_look_, since_checkpoint_;
  std::optional<double> first_progress_;
  std::optional<std::size_t> warned_series_;
  bool told_to_stop_ = false;
  std::atomic<std::size_t> drivers_begun_ = 0;
};

}  // namespace

void work(World& world, Stop& stop, Coordinator* coordinator, Study& study,
          const Manifest& manifest, Layout layout, double checkpoint_seconds) {
  Worker(world, stop, coordinator, study, manifest, layout, checkpoint_seconds, world.rank())
      .work();
}

}  // namespace memeplex
