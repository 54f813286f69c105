#include "optimize/algorithms/auto/integer_poll.h"

namespace memeplex::portfolio {

void IntegerPoll::plan(Stencil& stencil, const Vector& x) const {
  for (std::size_t k = 0; k < strides_.size(); ++k) {
    const std::size_t j = task_.integers[k];
    const double here = task_.settled(j, x[j]);
    for (const double stride : {-strides_[k], strides_[k]}) {
      Vector neighbour = x;
      neighbour[j] = task_.settled(j, here + stride);
      if (neighbour[j] != here) stencil.add_point(std::move(neighbour));
    }
  }
}

void IntegerPoll::learn(const Vector& from, const Vector& to) {
  fruitless_ = from == to && std::ranges::max(strides_) == 1 ? fruitless_ + 1 : 0;
  for (std::size_t k = 0; k < strides_.size(); ++k) {
    const std::size_t j = task_.integers[k];
    strides_[k] = from[j] != to[j] ? 2 * strides_[k] : std::ceil(strides_[k] / 2);
  }
  if (from == to) return;
  const auto integers_of = [&](const Vector& x) {
    Vector integers;
    for (const std::size_t j : task_.integers) integers.push_back(x[j]);
    return integers;
  };
  returns_ = integers_of(to) == left_ ? returns_ + 1 : 0;
  left_ = integers_of(from);
}

void IntegerPoll::serialize(Archive& archive) {
  for (double& stride : strides_) archive.within(stride, 1, kWorst);
  archive(fruitless_, left_, returns_);
}

}  // namespace memeplex::portfolio
