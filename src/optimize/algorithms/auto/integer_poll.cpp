#include "optimize/algorithms/auto/integer_poll.h"

namespace memeplex::portfolio {

void IntegerPoll::plan(Stencil& stencil, const Vector& x) const {
  for (std::size_t k = 0; k < strides_.size(); ++k) {
    const std::size_t j = task_.integers[k];
    const auto whole = [&](double t) {
      return std::round(std::min(std::max(t, task_.box.low[j] + 0.5), task_.box.high[j] - 0.5));
    };
    for (const double stride : {-strides_[k], strides_[k]}) {
      Vector neighbour = x;
      neighbour[j] = whole(whole(x[j]) + stride);
      if (neighbour[j] != whole(x[j])) stencil.add_point(std::move(neighbour));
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
