#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "base/files.h"

namespace memeplex {

// Makes a work folder and keeps other jobs out of it, where the file system has locks. It removes
// the folder in the end if nothing else is left there.
//
// A lock may hold only on its own node, as with Lustre's localflock and NFS's local_lock. So each
// job also keeps a lease: a file that names its process, and that it touches while it lives.
class JobLock {
 public:
  // The names of later jobs sort after those of earlier ones.
  JobLock(const fs::path& folder, const std::string& job);
  ~JobLock();
  JobLock(const JobLock&) = delete;
  JobLock& operator=(const JobLock&) = delete;

  // False on a file system without locks, where another job may be at work too.
  bool held() const { return held_; }

 private:
  void lock();
  void await_other_leases() const;
  bool is_live(const fs::path& lease) const;
  void release();
  [[noreturn]] void turn_away() const;

  fs::path folder_, lease_;
  std::optional<File> file_;
  bool held_ = false;

  std::mutex mutex_;
  std::condition_variable_any released_;
  std::jthread renewer_;
};

}  // namespace memeplex
