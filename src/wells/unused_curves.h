#pragma once

#include <functional>
#include <set>

#include "wells/wells.h"

namespace memeplex {

// The curves that a study uses in none of its wells, with the reasons.
class UnusedCurves {
 public:
  // All of these come before any `add`.
  void mark_used(const Curve& curve);
  void add(const Well& file, const std::function<std::string(const Curve&)>& reason_for);
  // One for each reason.
  void note(std::vector<std::string>& notes) const;

 private:
  std::set<const Curve*> used_;
  std::set<const Sheet*> seen_;
  std::set<std::string> named_;  // bare names, used or not
  std::map<std::string, std::vector<std::string>> by_reason_;
};

}  // namespace memeplex
