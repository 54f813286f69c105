#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "base/error.h"

namespace memeplex {

// One end of a connection to a child process.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) fail("cannot connect to a child process: {}", system_cause());
  }
  ~Descriptor() { close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  operator int() const { return number_; }

 private:
  int number_;
};

// The two ends of a connection, each for a Descriptor. Unlike a pipe, a socket can be written to
// with no signal if the child has died.
inline std::array<int, 2> socket_pair() {
  std::array ends = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  return ends;
}

}  // namespace memeplex
