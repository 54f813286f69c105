#include "runtime/worker.h"

#include "base/stop.h"

namespace memeplex {
namespace {

// The longest that a finished run waits to be sent, and the time between two signs of life.
constexpr double kReportSeconds = 0.25;

class Worker final : public Task {
 public:
  Worker(World& world, Stop& stop, Coordinator* coordinator, Study& study, const Manifest& manifest,
         Layout layout, double checkpoint_seconds)
      : world_(world),
        stop_(stop),
        coordinator_(coordinator),
        study_(study),
        manifest_(manifest),
        layout_(layout),
        checkpoint_seconds_(checkpoint_seconds),
        whole_team_(world.everyone().split(layout.teams).second) {}

  void work() {
    try {
      while (do_assignment(ask_for_work())) {
      }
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
    if (!status_.error.empty()) status_.error = in_this_run(status_.error);
    status_.leaving = true;
    send();
    if (coordinator_ != nullptr) return;
    if (!told_to_stop_) world_.receive(World::kStop, 0);
    // Until all have left, the coordinator may have to abort.
    world_.receive(World::kOver, 0);
  }

  bool pause_wanted(double progress) override {
    if (!first_progress_) first_progress_ = progress;
    if (since_sign_of_life_.seconds() >= kReportSeconds) {
      since_sign_of_life_.restart();
      if (team.leads()) {
        status_.share_gained = progress - *first_progress_;
        status_.share_left = 1 - progress;
      }
      send();
    }
    return stop_.requested() || since_checkpoint_.seconds() >= checkpoint_seconds_;
  }

  bool checkpoint(const std::function<Bytes()>& state) override {
    if (team.any(interrupted)) return false;
    Bytes bytes = state();
    if (team.leads()) {
      status_.state = std::move(bytes);
      send();
    }
    since_checkpoint_.restart();
    // Also holds the team back until the state is saved, which drops the values sent before it.
    return !team.any(stop_.requested());
  }

  void save_values(const Bytes& values) override {
    status_.values = values;
    send();
  }

  void warn(const std::string& message) override {
    if (warned_series_ == series) return;
    warned_series_ = series;
    status_.warning = message;
    send();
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
    return fmt::format("run {} of {}{}: {}", run + 1, manifest_.series[series].name,
                       world_.size() > 1 ? fmt::format(", on rank {}", world_.rank()) : "",
                       message);
  }

  Assignment send() {
    status_.series = series;
    status_.run = run;
    status_.stopping = stop_.requested();
    Status status = std::exchange(status_, {});
    since_report_.restart();
    if (coordinator_ != nullptr) return coordinator_->handle(0, std::move(status));
    world_.send(World::kReport, 0, to_bytes(status));
    if (!told_to_stop_ && world_.try_receive(World::kStop, 0)) {
      told_to_stop_ = true;
      stop_.request();
    }
    if (!status.needs_answer()) return {};
    return from_bytes<Assignment>(world_.receive(World::kReply, 0));
  }

  Assignment ask_for_work() {
    Assignment assignment;
    for (const Backoff backoff; whole_team_.leads(); backoff.wait()) {
      status_.wants_work = true;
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
    if (!record || team.any(interrupted)) return false;
    if (!whole_team_.leads()) return true;
    status_.finished.push_back({{manifest_.series[series].fingerprint, run}, std::move(*record)});
    status_.seconds += timer.seconds();
    if (since_report_.seconds() >= kReportSeconds) send();
    return true;
  }

  World& world_;
  Stop& stop_;
  Coordinator* coordinator_;
  Study& study_;
  const Manifest& manifest_;
  Layout layout_;
  double checkpoint_seconds_;
  Team whole_team_;

  Status status_;
  Stopwatch since_report_, since_sign_of_life_, since_checkpoint_;
  std::optional<double> first_progress_;
  std::optional<std::size_t> warned_series_;
  bool told_to_stop_ = false;
};

}  // namespace

void work(World& world, Stop& stop, Coordinator* coordinator, Study& study,
          const Manifest& manifest, Layout layout, double checkpoint_seconds) {
  Worker(world, stop, coordinator, study, manifest, layout, checkpoint_seconds).work();
}

}  // namespace memeplex
