#pragma once

#include <functional>

#include "base/team.h"

namespace memeplex {

// How long work lets its job save it, or stop it.
class Pausable {
 public:
  virtual ~Pausable() = default;

  // Whether the job wants a checkpoint, or to stop. It is cheap enough to ask every millisecond.
  virtual bool pause_wanted(double progress) = 0;
  // Saves what `state` gives on the leader. The whole team calls it once any rank has paused, and
  // gives the work up if it returns false.
  virtual bool checkpoint(const std::function<Bytes()>& state) = 0;

  Team team;
};

// For work that is too short to need a checkpoint.
class Unpausable final : public Pausable {
 public:
  bool pause_wanted(double /*progress*/) override { return false; }
  bool checkpoint(const std::function<Bytes()>& /*state*/) override { return true; }
};

// For work that every rank of a team does alike. Saves it if the job wants that, and returns false
// if it is to be given up.
inline bool goes_on(Pausable& job, double progress, const std::function<Bytes()>& state) {
  return !job.team.any(job.pause_wanted(progress)) || job.checkpoint(state);
}

}  // namespace memeplex
