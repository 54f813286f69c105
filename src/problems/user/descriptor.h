#pragma once

#include <unistd.h>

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

}  // namespace memeplex
