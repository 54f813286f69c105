#include "optimize/algorithms/auto/probe.h"

#include <bit>

namespace memeplex::portfolio {

bool adds_up(double value, double sum, double change, double rounding) {
  return std::isfinite(value - sum) &&
         std::abs(value - sum) <= rounding + 1e-9 * change + 2e-14 * std::abs(sum);
}

Probe::Probe(const Task& task, Known a, Known b)
    : task_(task),
      a_(std::move(a)),
      b_(std::move(b)),
      bits_(std::bit_width(std::max<std::size_t>(task.dimension() - 1, 1))),
      stencil_(task) {
  for (const Known* end : {&a_, &b_}) {
    if (end->value == kWorst) stencil_.add_point(end->x);
  }
  plan_exchanges();
}

void Probe::plan_exchanges() {
  std::size_t bit = bit_;
  do {
    Vector u = a_.x;
    Vector v = b_.x;
    for (std::size_t j = 0; j < u.size(); ++j) {
      if ((j >> bit) % 2 == 1) std::swap(u[j], v[j]);
    }
    stencil_.add_point(std::move(u));
    stencil_.add_point(std::move(v));
  } while (++bit < bits_ && stencil_.size() + 2 <= task_.width);
}

bool Probe::tell(const Outcomes& outcomes) {
  if (!stencil_.tell(outcomes)) return true;
  std::size_t i = 0;
  for (Known* end : {&a_, &b_}) {
    if (end->value == kWorst) end->value = stencil_.value(i++);
  }
  for (; i + 1 < stencil_.size() && !passed(); i += 2, ++bit_) {
    const double f_u = stencil_.value(i);
    const double f_v = stencil_.value(i + 1);
    const double change = std::abs(a_.value - f_u) + std::abs(a_.value - f_v);
    double rounding = 0;
    for (const double f : {a_.value, b_.value, f_u, f_v})
      rounding += task_.resolution.quantum(f) / 2;
    if (change == 0 ||
        !adds_up(f_u + f_v, a_.value + b_.value, change, std::min(rounding, 1e-3 * change)))
      return false;
  }
  if (passed()) return false;
  stencil_.clear();
  plan_exchanges();
  return true;
}

void Probe::serialize(Archive& archive) {
  archive.within(bit_, 0, bits_ - 1);
  archive(a_.value, b_.value, stencil_);
  archive.require(stencil_.size() >= 2);
}

}  // namespace memeplex::portfolio
