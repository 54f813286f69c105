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
}

void IntegerPoll::serialize(Archive& archive) {
  for (double& stride : strides_) archive.within(stride, 1, kWorst);
  archive(fruitless_);
}

}  // namespace memeplex::portfolio
