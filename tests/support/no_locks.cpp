// Preloaded to stand for a file system without locks. FLOCK_ERRNO says how flock fails;
// with 0 it always succeeds, as it does for two jobs on different nodes where locks are local.

#include <cerrno>
#include <cstdlib>
#include <string>

extern "C" int flock(int /*file*/, int /*operation*/) {
  errno = std::stoi(std::getenv("FLOCK_ERRNO"));
  return errno == 0 ? 0 : -1;
}
