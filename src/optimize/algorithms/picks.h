#pragma once

#include <array>
#include <vector>

#include "simd/random.h"

// Ways to pick among members, for the optimisers' code outside their kernels.

namespace memeplex {

// Maps a uniform pick among all but one to the pick among all that is not `taken`.
inline std::size_t skipping(std::size_t pick, std::size_t taken) {
  return pick + (pick >= taken ? 1 : 0);
}

// Lists the members that pass a test, without a branch that cannot be predicted.
class Shortlist {
 public:
  // Valid until the next call. A kernel's test can be inlined only where this has been.
  template <class Test>
  [[gnu::always_inline]] std::span<const std::uint32_t> where(std::size_t first, std::size_t end,
                                                              Test passes) {
    if (listed_.size() < end) listed_.resize(end);
    std::size_t count = 0;
    for (std::size_t i = first; i < end; ++i) {
      listed_[count] = static_cast<std::uint32_t>(i);
      count += passes(i) ? 1 : 0;
    }
    return std::span(listed_).first(count);
  }

 private:
  std::vector<std::uint32_t> listed_;
};

// Single numbers from a stream, which gives them in blocks. The unused ones are not saved, so a
// buffer must not outlive an iteration.
template <void (Random::*kDistribution)(std::span<double>)>
class RandomBuffer {
 public:
  explicit RandomBuffer(Random& stream) : stream_(stream) {}

  double next() {
    if (used_ == block_.size()) {
      (stream_.*kDistribution)(block_);
      used_ = 0;
    }
    return block_[used_++];
  }

 private:
  Random& stream_;
  std::array<double, 4 * kLanes> block_{};
  std::size_t used_ = block_.size();
};

class Uniforms : public RandomBuffer<&Random::uniforms> {
 public:
  using RandomBuffer::RandomBuffer;

  std::uint32_t below(std::size_t bound) {
    return static_cast<std::uint32_t>(next() * static_cast<std::uint32_t>(bound));
  }
};

}  // namespace memeplex
