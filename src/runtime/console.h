#pragma once

#include <cstdint>
#include <string>

#include "base/clock.h"

namespace memeplex {

// A line on standard error, in place of any progress line. Any thread may call it.
void say(const std::string& message);
void warn(const std::string& message);

// On a terminal, one line that is rewritten. Elsewhere, whole lines at widening intervals.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  bool due() const { return elapsed_.seconds() >= next_; }
  void show(std::uint64_t finished, std::uint64_t total, double share_done,
            const std::string& best);

 private:
  Stopwatch elapsed_;
  bool on_terminal_;
  double next_;
};

}  // namespace memeplex
