#pragma once

#include <cmath>
#include <span>
#include <string>

#include "simd/points.h"

namespace memeplex {

// What an objective gives for a batch. At heart it is a bare array with a value for each point,
// which is all that a kernel sees; the rest is there only if the caller wants it.
class Evaluations : public std::span<double> {
 public:
  using span::span;
  Evaluations(std::span<double> values, std::span<std::string> reasons = {})
      : span(values), reasons_(reasons) {}

  bool failed(std::size_t i) const { return !std::isfinite((*this)[i]); }
  // Any value that is not finite is a failure; this also says why.
  void fail(std::size_t i, std::string reason) const {
    (*this)[i] = NAN;
    if (!reasons_.empty()) reasons_[i] = std::move(reason);
  }

  Evaluations slice(std::size_t first, std::size_t count) const {
    return {subspan(first, count), reasons_.empty() ? reasons_ : reasons_.subspan(first, count)};
  }

 private:
  std::span<std::string> reasons_;
};

// What an optimiser minimises.
class Objective {
 public:
  virtual ~Objective() = default;

  virtual void evaluate(const Batch& points, Evaluations values) = 0;
};

}  // namespace memeplex
