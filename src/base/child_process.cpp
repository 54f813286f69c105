#include "base/child_process.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <string_view>

#include "base/clock.h"
#include "base/error.h"
#include "base/stop.h"

namespace memeplex {
namespace {

// A child that uses MPI would take itself for this rank if it saw one of these. Open MPI takes
// SLURM_STEP_ID for a launch by srun. What describes the job, such as SLURM_JOB_ID, is harmless.
bool tells_of_launch(std::string_view variable) {
  constexpr std::array kStarts = {
      "OMPI_",     "ORTE_",          "PMIX_",         "PMI_",
      "SLURM_PMI", "SLURM_STEP_ID=", "SLURM_STEPID=", "SLURM_STEP_NUM_TASKS="};
  return !variable.starts_with("OMPI_ALLOW_") &&
         std::ranges::any_of(kStarts,
                             [&](const char* start) { return variable.starts_with(start); });
}

std::vector<char*> child_environment() {
  std::vector<char*> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!tells_of_launch(*entry)) variables.push_back(*entry);
  }
  variables.push_back(nullptr);
  return variables;
}

// Neither fork nor posix_spawn serves: MPI's registered memory must not be copied on write, and
// the child must die with this process. Returns -1 with errno set if the program did not start.
pid_t spawn(const ChildJob& job, char* const* arguments, char* const* environment) {
  const char* folder = job.folder.c_str();
  volatile int failure = 0;
  const pid_t child = vfork();
  if (child == 0) {
    if (setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && chdir(folder) == 0 &&
        dup2(job.input, 0) >= 0 && dup2(job.output, 1) >= 0 && dup2(job.errors, 2) >= 0) {
      execve(arguments[0], arguments, environment);
    }
    failure = errno;
    _exit(127);
  }
  if (failure == 0) return child;
  waitpid(child, nullptr, 0);
  errno = failure;
  return -1;
}

void wait_for_end(pid_t child) {
  siginfo_t info{};
  while (waitid(P_PID, child, &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
}

}  // namespace

// Leaves the child unreaped, so that its number still names its process group.
ChildEnd Child::await(double timeout) const {
  for (const Stopwatch running;;) {
    siginfo_t info{};
    if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
      fail("cannot wait for the command: {}", system_cause());
    }
    if (info.si_pid != 0) {
      return {info.si_code == CLD_EXITED ? ChildEnd::kExited : ChildEnd::kSignalled,
              info.si_status};
    }
    if (stop_.requested()) return {ChildEnd::kStopped};
    const double waited = running.seconds();
    if (waited >= timeout) return {ChildEnd::kTimedOut};
    // waitid has no time limit, so a thread does the waiting.
    if (!end_.valid()) end_ = std::async(std::launch::async, wait_for_end, id_);
    end_.wait_for(std::chrono::duration<double>(
        std::min(std::clamp(waited / 4, 0.02, 0.25), timeout - waited)));
  }
}

Child::Child(const ChildJob& job) : stop_(job.stop) {
  std::vector<char*> arguments;
  arguments.reserve(job.arguments.size() + 1);
  for (const std::string& word : job.arguments)
    arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  id_ = spawn(job, arguments.data(), child_environment().data());
  if (id_ < 0) {
    const bool needs_interpreter = errno == ENOEXEC || errno == ENOENT;
    fail("{}: cannot be started: {}{}", job.arguments[0], system_cause(),
         needs_interpreter ? "; a script needs a valid #! line and Unix line ends" : "");
  }
}

Child::~Child() {
  kill(-id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

}  // namespace memeplex
