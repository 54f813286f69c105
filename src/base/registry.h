#pragma once

#include <deque>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/text.h"

namespace memeplex {

// The kinds of one thing, such as optimisers, by name. A program that links the library may add its
// own before it starts a job. A kind never moves once it is added.
template <class Kind>
class Registry {
 public:
  explicit Registry(std::vector<Kind> built_in) {
    for (Kind& kind : built_in) add(std::move(kind));
  }

  const Kind& add(Kind kind) {
    if (find_named(kinds_, kind.name) != nullptr) fail("\"{}\" is already registered", kind.name);
    return kinds_.emplace_back(std::move(kind));
  }

  auto begin() const { return kinds_.begin(); }
  auto end() const { return kinds_.end(); }
  std::size_t size() const { return kinds_.size(); }

 private:
  std::deque<Kind> kinds_;
};

}  // namespace memeplex
