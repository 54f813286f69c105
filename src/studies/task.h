#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "core/team.h"
#include "store/workspace.h"

namespace memeplex {

// One run of a series, as a rank of its team sees it, and that run's line to the job.
class Task {
 public:
  virtual ~Task() = default;

  // Whether the job wants a checkpoint, or to stop. It is cheap enough to ask every millisecond.
  virtual bool pause_wanted(double progress) = 0;
  // Saves what `state` gives on the leader. The whole team calls it once any rank has paused, and
  // gives the run up if it returns false.
  virtual bool checkpoint(const std::function<Bytes()>& state) = 0;
  // Adds to the values that come back in `saved` when the run is resumed.
  virtual void save_values(const Bytes& values) = 0;
  virtual void warn(const std::string& message) = 0;

  std::size_t series = 0;
  std::uint64_t run = 0;
  Team team;
  Checkpoint saved;
  // Set when a stop cut an evaluation short. Nothing that follows from it is kept.
  bool interrupted = false;
};

}  // namespace memeplex
