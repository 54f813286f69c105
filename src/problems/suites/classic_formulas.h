#pragma once

#include <memory>

#include "base/hash.h"
#include "optimize/objective.h"

namespace memeplex {

// The 13 functions of Yao, Liu and Lin 1999, in their order.
enum class Classic {
  kSphere,
  kSchwefel222,
  kSchwefel12,
  kSchwefel221,
  kRosenbrock,
  kStep,
  kQuartic,
  kSchwefel226,
  kRastrigin,
  kAckley,
  kGriewank,
  kPenalized1,
  kPenalized2,
};

// Where a function lies: its formula sees z = x - offset. Schwefel 2.26 sees that times
// mirror. Both have a zero for each lane of padding.
struct Placement {
  std::size_t dimension;
  Aligned<double> offset;
  Aligned<double> mirror;
  Key noise;
};

std::unique_ptr<Objective> make_classic(Classic function, const Placement& placement);

}  // namespace memeplex
