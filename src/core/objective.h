#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/points.h"

namespace memeplex {

// What an optimiser minimises.
class Objective {
 public:
  virtual ~Objective() = default;

  // One value for each point. A value that is not finite counts as a failed evaluation.
  virtual void evaluate(const Batch& points, std::span<double> values) = 0;
};

}  // namespace memeplex
