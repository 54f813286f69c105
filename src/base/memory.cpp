#include "base/memory.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <memory>
#include <string>

namespace memeplex {
namespace {

// The tightest limit of a control group and its parents; Slurm sets one for `--mem`.
double group_limit(const std::filesystem::path& root, std::filesystem::path group,
                   const char* file) {
  double tightest = std::numeric_limits<double>::infinity();
  for (;; group = group.parent_path()) {
    double limit = 0;
    if (std::ifstream(root / group / file) >> limit) tightest = std::min(tightest, limit);
    if (group.empty()) return tightest;
  }
}

}  // namespace

double node_memory() {
  double bytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const auto group = std::filesystem::path(line.substr(line.rfind(':') + 1)).relative_path();
    if (line.starts_with("0::")) {
      bytes = std::min(bytes, group_limit("/sys/fs/cgroup", group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      bytes = std::min(bytes, group_limit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return bytes;
}

double process_memory_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
    return std::numeric_limits<double>::infinity();
  }
  return static_cast<double>(limit.rlim_cur);
}

void prefer_huge_pages(void* data, std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, data, bytes) != nullptr)
    madvise(data, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace memeplex
