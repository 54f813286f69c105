// Preloaded to stand for a file system without locks. FLOCK_ERRNO says how flock fails.

#include <cerrno>
#include <cstdlib>
#include <string>

extern "C" int flock(int /*file*/, int /*operation*/) {
  errno = std::stoi(std::getenv("FLOCK_ERRNO"));
  return -1;
}
