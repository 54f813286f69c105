// Highway includes this file once per target.

#if defined(MEMEPLEX_CORE_RANDOM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_CORE_RANDOM_INL_H
#undef MEMEPLEX_CORE_RANDOM_INL_H
#else
#define MEMEPLEX_CORE_RANDOM_INL_H
#endif

#include "simd/pack-inl.h"
#include "simd/random.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

struct PackTriple {
  Pack first;
  Pack second;
  Pack third;
};

// Holds a stream in registers while a kernel draws from it.
class Draws {
 public:
  HWY_INLINE explicit Draws(Random& stream)
      : home_(stream.words()),
        s0_(Words::load(home_)),
        s1_(Words::load(home_ + kLanes)),
        s2_(Words::load(home_ + 2 * kLanes)),
        s3_(Words::load(home_ + 3 * kLanes)) {}
  HWY_INLINE ~Draws() {
    s0_.store(home_);
    s1_.store(home_ + kLanes);
    s2_.store(home_ + 2 * kLanes);
    s3_.store(home_ + 3 * kLanes);
  }
  Draws(const Draws&) = delete;
  Draws& operator=(const Draws&) = delete;

  HWY_INLINE Words step() {
    const Words output = s0_ + s3_;
    const Words shifted = shift_left<17>(s1_);
    s2_ = s2_ ^ s0_;
    s3_ = s3_ ^ s1_;
    s1_ = s1_ ^ s2_;
    s0_ = s0_ ^ s3_;
    s2_ = s2_ ^ shifted;
    s3_ = rotate_left<45>(s3_);
    return output;
  }

  // Uniform in [0, `kRange`), from `kBits` bits of a step's output that follow its `kSkip` highest.
  // They go into the fraction of a power of two, which is then taken away. That power is chosen so
  // that one shift or one mask puts them there.
  template <int kBits, int kSkip, int kRange = 1>
  static HWY_INLINE Pack uniform_from(const Words& bits) {
    static_assert(kSkip == 0 || kSkip >= 12);
    constexpr int kLowest = kSkip == 0 ? 0 : 64 - kSkip - kBits;
    constexpr double kPower =
        kRange * static_cast<double>(std::uint64_t{1} << (52 - kLowest - kBits));
    if constexpr (kSkip == 0) {
      return from_words(shift_right<64 - kBits>(bits) | to_words(kPower)) - kPower;
    } else {
      constexpr std::uint64_t kField = ((std::uint64_t{1} << kBits) - 1) << kLowest;
      return from_words((bits & kField) | to_words(kPower)) - kPower;
    }
  }

  HWY_INLINE Pack uniform() { return uniform_from<52, 0>(step()); }

  // Two uniforms for the price of one, of 32 bits each.
  HWY_INLINE PackPair uniform_pair() {
    const Words bits = step();
    return {uniform_from<32, 0>(bits), uniform_from<32, 32>(bits)};
  }

  // Three, of 21 bits each, in [0, `kRange`), which is a power of two.
  template <int kRange = 1>
  HWY_INLINE PackTriple uniform_triple() {
    const Words bits = step();
    return {uniform_from<21, 0, kRange>(bits), uniform_from<21, 21, kRange>(bits),
            uniform_from<21, 42, kRange>(bits)};
  }

  // Calls `use(j, r)` for each pack of a row, with uniform r. Each step serves two packs.
  template <class Use>
  HWY_INLINE void along(std::size_t stride, Use use) {
    for (std::size_t j = 0; j < stride; j += 2 * kLanes) {
      const auto [first, second] = uniform_pair();
      use(j, first);
      if (j + kLanes < stride) use(j + kLanes, second);
    }
  }

  HWY_INLINE void point_in(const Box& box, double* point) {
    const double* low = box.low.data();
    const double* high = box.high.data();
    const std::size_t stride = box.low.size();
    for (std::size_t j = 0; j < stride; j += kLanes) {
      fma(uniform(), load(high + j) - load(low + j), load(low + j)).store(point + j);
    }
  }

 private:
  std::uint64_t* home_;
  Words s0_, s1_, s2_, s3_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
