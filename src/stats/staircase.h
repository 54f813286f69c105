#pragma once

#include <map>
#include <memory_resource>

namespace memeplex {

// The non-dominated ones among some points of a plane.
class Staircase {
 public:
  explicit Staircase(std::pmr::memory_resource& memory) : steps_(&memory) {}

  bool covers(double x, double y) const {
    const auto after = steps_.upper_bound(x);
    return after != steps_.begin() && std::prev(after)->second <= y;
  }

  // Adds a point that is not covered. Returns the area that it gains, up to the given corner.
  double add(double x, double y, double right = 0, double top = 0) {
    auto step = steps_.lower_bound(x);
    if (step != steps_.begin()) top = std::prev(step)->second;
    double left = x;
    double gain = 0;
    for (; step != steps_.end() && step->second >= y; step = steps_.erase(step)) {
      gain += (step->first - left) * (top - y);
      left = step->first;
      top = step->second;
    }
    gain += ((step == steps_.end() ? right : step->first) - left) * (top - y);
    steps_.emplace_hint(step, x, y);
    return gain;
  }

 private:
  std::pmr::map<double, double> steps_;
};

}  // namespace memeplex
