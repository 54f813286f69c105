#include "runtime/schedule.h"

#include <algorithm>

namespace memeplex {

Schedule::Schedule(Backlog backlog, std::size_t teams)
    : teams_(teams), total_(count_runs(backlog)) {
  for (Pending& pending : backlog) lanes_.push_back({std::move(pending)});
}

Assignment Schedule::next(bool pooled,
                          const std::function<bool(std::size_t, std::uint64_t)>& goes_alone) {
  const double seconds = std::max(0.2, 0.8 * report_seconds(teams_));
  std::size_t& current = current_[pooled ? 1 : 0];
  while (current < lanes_.size() && lanes_[current].pending.workload.pooled != pooled) ++current;
  if (current == lanes_.size()) return {};
  Queue& lane = lanes_[current];
  const std::vector<std::uint32_t>& runs = lane.pending.runs;
  const std::optional<std::size_t> follows = lane.pending.workload.follows;
  if (follows && unfinished(*follows, runs[lane.dealt])) return {.must_wait = true};
  const auto known = static_cast<double>(lane.finished);
  const double by_time = lane.finished == 0 ? 1 : seconds * known / lane.seconds;
  const double by_rest = static_cast<double>(total_ - dealt_) / static_cast<double>(2 * teams_);
  // A few quick runs say little about the others.
  const double wanted = std::min({by_time, by_rest, 4 * known});

  Assignment assignment{lane.pending.series, {runs[lane.dealt++]}};
  if (!follows && !pooled && !goes_alone(assignment.series, assignment.runs[0])) {
    while (static_cast<double>(assignment.runs.size() + 1) <= wanted && lane.dealt < runs.size() &&
           !goes_alone(assignment.series, runs[lane.dealt])) {
      assignment.runs.push_back(runs[lane.dealt++]);
    }
  }
  for (const std::uint32_t run : assignment.runs) lane.out.insert(run);
  dealt_ += assignment.runs.size();
  if (lane.dealt == runs.size()) ++current;
  return assignment;
}

Schedule::Queue& Schedule::lane_of(std::size_t series) {
  return *std::ranges::lower_bound(lanes_, series, {},
                                   [](const Queue& lane) { return lane.pending.series; });
}

// Earlier series are dealt first, so a run of one that is unfinished is out with a team.
bool Schedule::unfinished(std::size_t series, std::uint32_t run) const {
  return std::ranges::any_of(lanes_, [&](const Queue& lane) {
    return lane.pending.series == series && lane.out.contains(run);
  });
}

void Schedule::note(std::size_t rank, const Status& status) {
  if (!status.finished.empty()) {
    Queue& lane = lane_of(status.series);
    for (const FinishedRun& run : status.finished) lane.out.erase(run.id.run);
    lane.finished += status.finished.size();
    lane.seconds += status.seconds;
    finished_ += status.finished.size();
    under_way_.erase(rank);
  }
  if (status.share_gained > 0) {
    under_way_[rank] = {&lane_of(status.series), status.share_gained, status.share_left};
  }
}

double Schedule::share_done() const {
  // A series with no finished run is costed by its workload, scaled as the others turned out.
  double measured = 0;
  double expected = 0;
  for (const Queue& lane : lanes_) {
    measured += lane.seconds;
    expected += static_cast<double>(lane.finished) * lane.pending.workload.seconds;
  }
  const double scale = finished_ == 0 ? 1 : measured / expected;
  const auto cost = [&](const Queue& lane) {
    return lane.finished == 0 ? scale * lane.pending.workload.seconds
                              : lane.seconds / static_cast<double>(lane.finished);
  };
  double done = measured;
  double left = 0;
  for (const Queue& lane : lanes_) {
    left += cost(lane) * static_cast<double>(lane.pending.runs.size() - lane.finished);
  }
  for (const auto& [rank, run] : under_way_) {
    done += cost(*run.lane) * run.gained;
    left -= cost(*run.lane) * (1 - run.left);
  }
  return done / (done + std::max(0.0, left));
}

}  // namespace memeplex
