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
  void wait() const {
    constexpr double kYieldSeconds = 100e-6;
    constexpr double kLongestSleep = 5e-3;
    const double waited = waiting_.seconds();
    if (waited < kYieldSeconds) {
      std::this_thread::yield();
    } else {
      sleep_seconds(std::min(waited / 16, kLongestSleep));
    }
  }

 private:
  Stopwatch waiting_;
};

}  // namespace memeplex
