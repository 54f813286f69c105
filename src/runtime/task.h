#pragma once

#include <cmath>

#include <cstdint>
#include <string>
#include <utility>

#include "base/pausable.h"
#include "base/stop.h"
#include "store/workspace.h"

namespace memeplex {

// What a run does with the answers to its requests. Both are called on the thread that asked.
struct Requester {
  // Returns false if the requests that have not gone out are no longer wanted.
  std::function<bool(std::size_t request, const Bytes& answer)> take;
  // After answers, and at widening intervals while it waits.
  std::function<void()> tick = [] {};
};

// The best value of a run so far, for the progress line.
struct BestSoFar {
  void serialize(Archive& archive) { archive(loss, value); }

  double loss = HUGE_VAL;  // less is better
  double value = NAN;
};

// One run of a series, as a rank of its team sees it, and that run's line to the job.
class Task : public Pausable {
 public:
  // Adds to the values that come back in `saved` when the run is resumed.
  virtual void save_values(const Bytes& values) = 0;
  virtual void warn(const std::string& message) = 0;

  // For reports on the unfinished study, and for the progress line.
  virtual void save_progress(const Record& /*so_far*/, BestSoFar /*best*/) {}
  virtual void show_best(BestSoFar /*best*/) {}

  // For a pooled run: has `Study::answer` called on each body, by whichever ranks are free. Returns
  // when no more answers will come. Some may be lacking, after a stop or if earlier bodies were
  // slow. Several threads may call it at once; the other methods take one at a time.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): a pool moves them
  virtual void request(std::vector<Bytes> /*bodies*/, const Requester& /*requester*/) {
    throw std::logic_error("this task has no pool");
  }

  virtual const Stop& stop() const { return Stop::never(); }
  // Stops the whole job with an error, and lets every rank save what it has.
  virtual void fail_job(const std::string& message) { throw Error(message); }

  // A point at which the series' objective has worked on any rank; empty if there is none.
  virtual void share_working_point(const std::vector<double>& /*point*/) {}
  virtual std::vector<double> shared_working_point() { return {}; }

  // Leaves the rest of the run to the leader. Returns whether that is this rank.
  bool disband() { return std::exchange(team, Team()).leads(); }

  std::size_t series = 0;
  std::uint64_t run = 0;
  bool may_disband = false;
  bool pooled = false;
  std::size_t ranks = 1;  // that answer its requests
  Checkpoint saved;
  Record followed;  // see Workload::follows
  Record earlier;   // see Study::goes_on_from and Study::is_outdated
  // Set when a stop cut an evaluation short. Nothing that follows from it is kept.
  bool interrupted = false;
};

}  // namespace memeplex
