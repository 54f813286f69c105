#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "base/pausable.h"
#include "base/stop.h"
#include "store/workspace.h"

namespace memeplex {

// One run of a series, as a rank of its team sees it, and that run's line to the job.
class Task : public Pausable {
 public:
  // Adds to the values that come back in `saved` when the run is resumed.
  virtual void save_values(const Bytes& values) = 0;
  virtual void warn(const std::string& message) = 0;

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
  Checkpoint saved;
  Record followed;  // see Workload::follows
  // Set when a stop cut an evaluation short. Nothing that follows from it is kept.
  bool interrupted = false;
};

}  // namespace memeplex
