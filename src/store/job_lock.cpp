#include "store/job_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "base/clock.h"
#include "base/error.h"
#include "store/saved_work.h"

namespace memeplex {
namespace {

// The ranks of a killed launcher take a moment to die.
constexpr double kLockWaitSeconds = 3;
constexpr int kFailuresInARow = 50;
constexpr std::chrono::seconds kRenewal(2);
constexpr std::chrono::seconds kLeaseTerm(15);

bool still_named(const File& file, const fs::path& path) {
  struct stat opened = {};
  struct stat named = {};
  return fstat(file.descriptor(), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

// Processes with the same name for their node see one another by the same numbers.
std::string this_node() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  std::error_code unknown;
  return fmt::format("{}:{}", boot, fs::read_symlink("/proc/self/ns/pid", unknown).string());
}

// A number may be used again, but not with the same starting time. Empty if it has ended.
std::string starting_time(const std::string& process) {
  std::string status;
  std::getline(std::ifstream("/proc/" + process + "/stat"), status);
  std::istringstream fields(status.substr(status.rfind(')') + 1));
  const std::vector<std::string> after_name{std::istream_iterator<std::string>(fields), {}};
  constexpr std::size_t kStartField = 19;
  return after_name.size() <= kStartField || after_name[0] == "Z" ? "" : after_name[kStartField];
}

// Opening the file makes NFS ask its server.
std::optional<fs::file_time_type> last_renewal(const fs::path& lease) {
  const std::ifstream opened(lease);
  std::error_code gone;
  const fs::file_time_type time = fs::last_write_time(lease, gone);
  return gone ? std::nullopt : std::optional(time);
}

}  // namespace

JobLock::JobLock(const fs::path& folder, const std::string& job)
    : folder_(folder), lease_(folder / (job + ".lease")) {
  lock();
  if (!held_) return;
  try {
    const std::string process = std::to_string(getpid());
    File(lease_, O_WRONLY | O_CREAT)
        .write(fmt::format("{} {} {}\n", this_node(), process, starting_time(process)));
    renewer_ = std::jthread([this](const std::stop_token& release) {
      std::unique_lock guard(mutex_);
      while (
          !released_.wait_for(guard, release, kRenewal, [&] { return release.stop_requested(); }))
        utimensat(AT_FDCWD, lease_.c_str(), nullptr, 0);
    });
    await_other_leases();
  } catch (const Error&) {
    release();
    throw;
  }
}

void JobLock::lock() {
  const fs::path path = folder_ / "lock";
  int failures = 0;
  for (const Stopwatch waiting; failures > 0 || waiting.seconds() < kLockWaitSeconds;
       sleep_seconds(0.02)) {
    try {
      make_folder(folder_);
      file_.emplace(path, O_RDWR | O_CREAT);
      failures = 0;
    } catch (const Error&) {
      // Unless a job that was ending has just removed the folder, it is no use trying again.
      require_writable(path);
      if (++failures < kFailuresInARow) continue;
      throw;
    }
    if (flock(file_->descriptor(), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) return;
    } else if (still_named(*file_, path)) {  // else its last holder has just removed it
      held_ = true;
      return;
    }
  }
  turn_away();
}

// Of jobs that start together, the later ones give way at once.
void JobLock::await_other_leases() const {
  for (const fs::path& other : files_in(folder_, ".lease")) {
    if (other == lease_) continue;
    for (const Stopwatch waiting; is_live(other); sleep_seconds(0.02)) {
      if (other < lease_ || waiting.seconds() > kLockWaitSeconds) turn_away();
    }
    unlink(other.c_str());
  }
}

bool JobLock::is_live(const fs::path& lease) const {
  std::string node, process, started;
  std::ifstream(lease) >> node >> process >> started;
  if (node == this_node() && !started.empty()) return starting_time(process) == started;
  // Both times are the file server's, so the nodes' clocks need not agree.
  const auto first_seen = last_renewal(lease);
  for (auto seen = first_seen; seen; seen = last_renewal(lease)) {
    if (seen != first_seen) return true;
    if (last_renewal(lease_).value_or(fs::file_time_type::max()) > *seen + kLeaseTerm) break;
    sleep_seconds(0.1);
  }
  return false;
}

void JobLock::turn_away() const {
  fail("{}: another job is working on this output; wait for it, or choose another with -o",
       fs::path(folder_).replace_extension().string());
}

void JobLock::release() {
  renewer_ = {};
  unlink(lease_.c_str());
  unlink((folder_ / "lock").c_str());
  file_.reset();
  rmdir(folder_.c_str());
}

JobLock::~JobLock() { release(); }

}  // namespace memeplex
