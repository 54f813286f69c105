#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace memeplex {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  void restart() { start_ = Clock::now(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

inline void sleep_seconds(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

// Waits between polls. A short wait only yields the core; a longer one sleeps for a small share of
// the time waited so far, so that ranks and programs that outnumber the cores still get them.
class Backoff {
 public:
  // The more pollers share a core, the longer each sleeps, or their waking alone would fill it.
  explicit Backoff(std::size_t pollers_per_core = 1)
      : shortest_sleep_(40e-6 * static_cast<double>(pollers_per_core - 1)),
        longest_sleep_(std::max(5e-3, 0.5e-3 * static_cast<double>(pollers_per_core))) {}

  void wait() const {
    constexpr double kYieldSeconds = 100e-6;
    const double waited = waiting_.seconds();
    if (waited < kYieldSeconds) {
      std::this_thread::yield();
    } else {
      sleep_seconds(std::clamp(waited / 16, shortest_sleep_, longest_sleep_));
    }
  }

 private:
  double shortest_sleep_, longest_sleep_;
  Stopwatch waiting_;
};

}  // namespace memeplex
