#pragma once

#include <atomic>

namespace memeplex {

// Asks one job to save its work and end. Any thread, or a signal handler, may request it.
class Stop {
 public:
  // For work that belongs to no job.
  static const Stop& never();

  void request() { requested_ = true; }
  bool requested() const { return requested_; }

 private:
  static_assert(std::atomic<bool>::is_always_lock_free);
  std::atomic<bool> requested_ = false;
};

// From now on `stop` is requested by the signals with which a user, a closed terminal or pipe, or a
// batch system ends a process. A second SIGINT ends it at once. `stop` must outlive the process.
void catch_stop_signals(Stop& stop);

}  // namespace memeplex
