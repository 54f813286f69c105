#pragma once

#include <filesystem>
#include <future>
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

// A program that runs with no shell. Whatever it starts in its process group ends with it.
class Child {
 public:
  // Throws if it cannot be started.
  explicit Child(const ChildJob& job);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Until it ends, the time is up or its job is asked to stop.
  ChildEnd await(double timeout) const;

 private:
  int id_;
  const Stop& stop_;
  mutable std::future<void> end_;
};

inline ChildEnd run_child(const ChildJob& job) { return Child(job).await(job.timeout); }

}  // namespace memeplex
