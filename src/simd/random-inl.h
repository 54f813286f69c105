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

// What `Draws::along_raised` adds to a uniform.
constexpr double kRaise = 0x1p20;

// Holds a stream in registers while a kernel draws from it: all its lanes, or those of one part.
template <std::size_t kVectors>
class LaneDraws {
 public:
  using Reals = RealLanes<kVectors>;
  using Bits = WordLanes<kVectors>;
  using Pair = LanePair<Reals>;
  struct Triple {
    Reals first, second, third;
  };

  HWY_INLINE explicit LaneDraws(Random& stream, std::size_t first_lane = 0)
      : home_(stream.words() + first_lane),
        s0_(Bits::load(home_)),
        s1_(Bits::load(home_ + kLanes)),
        s2_(Bits::load(home_ + 2 * kLanes)),
        s3_(Bits::load(home_ + 3 * kLanes)) {}
  HWY_INLINE ~LaneDraws() {
    s0_.store(home_);
    s1_.store(home_ + kLanes);
    s2_.store(home_ + 2 * kLanes);
    s3_.store(home_ + 3 * kLanes);
  }
  LaneDraws(const LaneDraws&) = delete;
  LaneDraws& operator=(const LaneDraws&) = delete;

  HWY_INLINE Bits step() {
    const Bits output = s0_ + s3_;
    const Bits shifted = shift_left<17>(s1_);
    s2_ = s2_ ^ s0_;
    s3_ = s3_ ^ s1_;
    s1_ = s1_ ^ s2_;
    s0_ = s0_ ^ s3_;
    s2_ = s2_ ^ shifted;
    s3_ = rotate_left<45>(s3_);
    return output;
  }

  // Uniform in [0, `kRange`), from `kBits` bits of a step's output that follow its `kSkip` highest.
  // They go into the fraction of a power of two, which is then taken away, if `kLowers`. That power
  // is chosen so that one shift or one mask puts them there.
  template <int kBits, int kSkip, int kRange = 1, bool kLowers = true>
  static HWY_INLINE Reals uniform_from(const Bits& bits) {
    static_assert(kSkip == 0 || kSkip >= 12);
    constexpr int kLowest = kSkip == 0 ? 0 : 64 - kSkip - kBits;
    constexpr double kPower =
        kRange * static_cast<double>(std::uint64_t{1} << (52 - kLowest - kBits));
    constexpr std::uint64_t kField = ((std::uint64_t{1} << kBits) - 1) << kLowest;
    const Reals raised =
        from_words((kSkip == 0 ? shift_right<64 - kBits>(bits) : bits & kField) | to_words(kPower));
    return kLowers ? raised - kPower : raised;
  }

  HWY_INLINE Reals uniform() { return uniform_from<52, 0>(step()); }

  // Two uniforms for the price of one, of 32 bits each.
  HWY_INLINE Pair uniform_pair() {
    const Bits bits = step();
    return {uniform_from<32, 0>(bits), uniform_from<32, 32>(bits)};
  }

  // Three, of 21 bits each, in [0, `kRange`), which is a power of two.
  template <int kRange = 1>
  HWY_INLINE Triple uniform_triple() {
    const Bits bits = step();
    return {uniform_from<21, 0, kRange>(bits), uniform_from<21, 21, kRange>(bits),
            uniform_from<21, 42, kRange>(bits)};
  }

  // Calls `use(j, r + kRaise)` for each pack of a row, with uniform r. Each step serves two packs.
  template <class Use>
  HWY_INLINE void along_raised(std::size_t stride, Use use) {
#pragma GCC unroll 2
    for (std::size_t j = 0; j < stride; j += 2 * kLanes) {
      const Bits bits = step();
      use(j, uniform_from<32, 0, 1, false>(bits));
      if (j + kLanes < stride) use(j + kLanes, uniform_from<32, 32, 1, false>(bits));
    }
  }

  // The same with r itself, for a kernel that cannot take `kRaise` away in a sum of its own.
  template <class Use>
  HWY_INLINE void along(std::size_t stride, Use use) {
    along_raised(stride, [&](std::size_t j, const Reals& raised)
                             MEMEPLEX_INLINED { use(j, raised - kRaise); });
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
  Bits s0_, s1_, s2_, s3_;
};

using Draws = LaneDraws<kParts>;
using PartDraws = LaneDraws<1>;

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
