#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/stop.h"

namespace memeplex {

struct ChildJob {
  std::vector<std::string> arguments;  // the first is the program's path
  std::filesystem::path folder;
  // Descriptors for its standard streams.
  int input, output, errors;
  double timeout;
  const Stop& stop = Stop::never();
};

struct ChildEnd {
  enum Cause { kExited, kSignalled, kTimedOut, kStopped };

  Cause cause;
  int code = 0;  // the exit status or the signal
};

// Runs a program, with no shell, until it ends, its time is up or its job is asked to stop.
// Whatever it started in its process group ends with it. Throws if it cannot be started.
ChildEnd run_child(const ChildJob& job);

}  // namespace memeplex
