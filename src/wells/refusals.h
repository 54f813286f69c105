#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/error.h"

namespace memeplex {

// Gathers what is wrong with many files, so that the user learns of it all in one attempt.
class Refusals {
 public:
  // False if the action was refused.
  template <class Action>
  bool attempt(Action action) {
    try {
      action();
    } catch (const Error& error) {
      if (known_.insert(error.what()).second) messages_.emplace_back(error.what());
      return false;
    }
    return true;
  }

  const std::vector<std::string>& messages() const { return messages_; }
  // Throws them as one error, if there are any.
  void raise() const;

 private:
  std::vector<std::string> messages_;
  std::set<std::string> known_;
};

}  // namespace memeplex
