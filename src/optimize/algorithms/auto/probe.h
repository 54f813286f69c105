#pragma once

#include "optimize/algorithms/auto/stencil.h"

namespace memeplex::portfolio {

// Tests whether f is a sum of one function of each coordinate. If it is, exchanging coordinates
// between a and b, which gives u and v, keeps f(u) + f(v) = f(a) + f(b). One exchange for each bit
// of a coordinate's number parts every pair of coordinates; most functions fail the first.
class Probe final : public Part {
 public:
  Probe(const Task& task, Known a, Known b);

  Batch ask(Random& /*random*/) override { return stencil_.ask(); }
  bool tell(const Outcomes& outcomes) override;
  void serialize(Archive& archive) override;

  bool passed() const { return bit_ == bits_; }
  const Known& a() const { return a_; }

 private:
  void plan_exchanges();

  const Task& task_;
  Known a_, b_;
  std::size_t bits_;
  std::size_t bit_ = 0;
  Stencil stencil_;
};

// Whether `value` is `sum` but for rounding, where `change` is the size of the sum's terms and
// `rounding` is what their printing may have lost.
bool adds_up(double value, double sum, double change, double rounding);

}  // namespace memeplex::portfolio
