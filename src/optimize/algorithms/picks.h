#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "simd/random.h"

// Ways to pick among members, for the optimisers' code outside their kernels.

namespace memeplex {

// Maps a uniform pick among all but one to the pick among all that is not `taken`.
inline std::size_t skipping(std::size_t pick, std::size_t taken) {
  return pick + (pick >= taken ? 1 : 0);
}

// Calls `use(i)` for each i below `count`. Where that is a few loads and a store, the loop's own
// steps cost as much, and the compiler would build slow vectors of single loads.
template <class Use>
[[gnu::always_inline]] inline void each_index(std::size_t count, Use use) {
  std::size_t i = 0;
  for (; i + 8 <= count; i += 8) {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 8; ++k) {
      use(i + k);
      std::atomic_signal_fence(std::memory_order_seq_cst);
    }
  }
  for (; i < count; ++i) {
    use(i);
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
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
