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
  Evaluations(std::span<double> values, std::span<std::string> reasons = {},
              std::span<double> outputs = {})
      : span(values),
        reasons_(reasons),
        outputs_(outputs),
        width_(values.empty() ? 0 : outputs.size() / values.size()) {}

  // What point i gives beside its value: a program's further outputs, or to an optimiser the
  // constraints.
  std::span<double> outputs(std::size_t i) const { return outputs_.subspan(i * width_, width_); }
  std::span<double> all_outputs() const { return outputs_; }
  std::string reason(std::size_t i) const { return reasons_.empty() ? "" : reasons_[i]; }

  bool failed(std::size_t i) const { return !std::isfinite((*this)[i]); }
  // Any value that is not finite is a failure; this also says why.
  void fail(std::size_t i, std::string reason) const {
    (*this)[i] = NAN;
    if (!reasons_.empty()) reasons_[i] = std::move(reason);
  }

  Evaluations slice(std::size_t first, std::size_t count) const {
    return {subspan(first, count), reasons_.empty() ? reasons_ : reasons_.subspan(first, count),
            outputs_.subspan(first * width_, count * width_)};
  }

 private:
  std::span<std::string> reasons_;
  std::span<double> outputs_;
  std::size_t width_ = 0;
};

// What an optimiser minimises.
class Objective {
 public:
  virtual ~Objective() = default;

  virtual void evaluate(const Batch& points, Evaluations values) = 0;
  // Moves points onto the constraints that it can test without an evaluation.
  virtual void repair(const Batch& /*points*/) {}
};

}  // namespace memeplex
