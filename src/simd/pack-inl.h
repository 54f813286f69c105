// Pack: eight doubles, held in as many native vectors as the target needs. Every target does the
// same operations on the same eight lanes, so all targets with fused multiply-add give the same
// bits. Highway includes this file once per target.

#if defined(MEMEPLEX_CORE_PACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_CORE_PACK_INL_H
#undef MEMEPLEX_CORE_PACK_INL_H
#else
#define MEMEPLEX_CORE_PACK_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <type_traits>

#include "simd/points.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using RealTag = hn::CappedTag<double, kLanes>;
using WordTag = hn::RebindToUnsigned<RealTag>;
constexpr std::size_t kWidth = hn::MaxLanes(RealTag());
constexpr std::size_t kParts = kLanes / kWidth;

// For a lambda that a kernel calls in its innermost loop, and GCC finds too long to inline.
#define MEMEPLEX_INLINED HWY_ATTR __attribute__((always_inline))

// Returns a `Result` whose part `p` is `expression`.
#define MEMEPLEX_BY_PART(Result, expression)                                              \
  Result result;                                                                          \
  for (std::size_t p = 0; p < std::size(result.part); ++p) result.part[p] = (expression); \
  return result

template <class Tag>
struct Lanes {
  using Value = hn::TFromD<Tag>;
  static constexpr std::size_t kCount = kLanes * sizeof(double) / sizeof(Value);
  static constexpr std::size_t kNative = hn::MaxLanes(Tag());

  Lanes() = default;
  // Implicit, so that equations can mix packs and plain numbers.
  HWY_INLINE Lanes(Value value) {
    for (auto& one : part) one = hn::Set(Tag(), value);
  }

  static HWY_INLINE Lanes load(const Value* from) {
    MEMEPLEX_BY_PART(Lanes, hn::LoadU(Tag(), from + p * kNative));
  }
  HWY_INLINE void store(Value* to) const {
    for (std::size_t p = 0; p < kCount / kNative; ++p) hn::StoreU(part[p], Tag(), to + p * kNative);
  }
  HWY_INLINE Value first() const { return hn::GetLane(part[0]); }

  hn::Vec<Tag> part[kCount / kNative];
};

using Pack = Lanes<RealTag>;
using Words = Lanes<WordTag>;
// Sixteen floats.
using FloatPack = Lanes<hn::CappedTag<float, 2 * kLanes>>;

struct PackPair {
  Pack first;
  Pack second;
};

struct Mask {
  hn::Mask<RealTag> part[kParts];
};

HWY_INLINE Pack load(const double* from) { return Pack::load(from); }

#define MEMEPLEX_BINARY(Result, Operand, name, Operation)          \
  HWY_INLINE Result name(const Operand& a, const Operand& b) {     \
    MEMEPLEX_BY_PART(Result, hn::Operation(a.part[p], b.part[p])); \
  }
MEMEPLEX_BINARY(Pack, Pack, operator+, Add)
MEMEPLEX_BINARY(Pack, Pack, operator-, Sub)
MEMEPLEX_BINARY(Pack, Pack, operator*, Mul)
MEMEPLEX_BINARY(Pack, Pack, operator/, Div)
MEMEPLEX_BINARY(Pack, Pack, min, Min)
MEMEPLEX_BINARY(Pack, Pack, max, Max)
MEMEPLEX_BINARY(Mask, Pack, operator<, Lt)
MEMEPLEX_BINARY(Mask, Pack, operator<=, Le)
MEMEPLEX_BINARY(Mask, Pack, operator==, Eq)
MEMEPLEX_BINARY(FloatPack, FloatPack, operator-, Sub)
MEMEPLEX_BINARY(FloatPack, FloatPack, operator*, Mul)
MEMEPLEX_BINARY(FloatPack, FloatPack, operator/, Div)
MEMEPLEX_BINARY(FloatPack, FloatPack, min, Min)
MEMEPLEX_BINARY(FloatPack, FloatPack, max, Max)
MEMEPLEX_BINARY(Words, Words, operator+, Add)
MEMEPLEX_BINARY(Words, Words, operator&, And)
MEMEPLEX_BINARY(Words, Words, operator|, Or)
MEMEPLEX_BINARY(Words, Words, operator^, Xor)
#undef MEMEPLEX_BINARY

HWY_INLINE Pack operator-(const Pack& a) { MEMEPLEX_BY_PART(Pack, hn::Neg(a.part[p])); }
HWY_INLINE Pack abs(const Pack& a) { MEMEPLEX_BY_PART(Pack, hn::Abs(a.part[p])); }
HWY_INLINE Pack sqrt(const Pack& a) { MEMEPLEX_BY_PART(Pack, hn::Sqrt(a.part[p])); }
HWY_INLINE Pack round(const Pack& a) { MEMEPLEX_BY_PART(Pack, hn::Round(a.part[p])); }
HWY_INLINE Pack floor(const Pack& a) { MEMEPLEX_BY_PART(Pack, hn::Floor(a.part[p])); }
HWY_INLINE Pack square(const Pack& a) { return a * a; }
HWY_INLINE Pack clamp(const Pack& a, const Pack& low, const Pack& high) {
  return min(max(a, low), high);
}

// a * b + c, rounded once.
HWY_INLINE Pack fma(const Pack& a, const Pack& b, const Pack& c) {
  MEMEPLEX_BY_PART(Pack, hn::MulAdd(a.part[p], b.part[p], c.part[p]));
}
HWY_INLINE FloatPack fma(const FloatPack& a, const FloatPack& b, const FloatPack& c) {
  MEMEPLEX_BY_PART(FloatPack, hn::MulAdd(a.part[p], b.part[p], c.part[p]));
}
// c - a * b, rounded once.
HWY_INLINE Pack fnma(const Pack& a, const Pack& b, const Pack& c) {
  MEMEPLEX_BY_PART(Pack, hn::NegMulAdd(a.part[p], b.part[p], c.part[p]));
}
HWY_INLINE Pack select(const Mask& mask, const Pack& yes, const Pack& no) {
  MEMEPLEX_BY_PART(Pack, hn::IfThenElse(mask.part[p], yes.part[p], no.part[p]));
}

HWY_INLINE std::size_t count_true(const Mask& mask) {
  std::size_t count = 0;
  for (const auto& one : mask.part) count += hn::CountTrue(RealTag(), one);
  return count;
}

HWY_INLINE bool all_true(const Mask& mask) {
  auto all = mask.part[0];
  for (std::size_t p = 1; p < kParts; ++p) all = hn::And(all, mask.part[p]);
  return hn::AllTrue(RealTag(), all);
}

HWY_INLINE Words to_words(const Pack& a) {
  MEMEPLEX_BY_PART(Words, hn::BitCast(WordTag(), a.part[p]));
}
HWY_INLINE Pack from_words(const Words& a) {
  MEMEPLEX_BY_PART(Pack, hn::BitCast(RealTag(), a.part[p]));
}
template <int kBits>
HWY_INLINE Words shift_left(const Words& a) {
  MEMEPLEX_BY_PART(Words, hn::ShiftLeft<kBits>(a.part[p]));
}
template <int kBits>
HWY_INLINE Words shift_right(const Words& a) {
  MEMEPLEX_BY_PART(Words, hn::ShiftRight<kBits>(a.part[p]));
}
template <int kBits>
HWY_INLINE Words rotate_left(const Words& a) {
  MEMEPLEX_BY_PART(Words, hn::RotateRight<64 - kBits>(a.part[p]));
}

// Adding this rounds to a whole number and leaves that number in the low bits.
constexpr double kRounder = 0x1.8p52;

HWY_INLINE void store_indices(const Pack& whole_numbers, std::uint32_t* to) {
  const hn::Rebind<std::uint32_t, WordTag> narrow;
  const Words words = to_words(whole_numbers + kRounder);
  for (std::size_t p = 0; p < kParts; ++p) {
    hn::StoreU(hn::TruncateTo(narrow, words.part[p]), narrow, to + p * kWidth);
  }
}

// 0, 1, ... 7.
HWY_INLINE Pack lane_numbers() {
  static constexpr double kNumbers[kLanes] = {0, 1, 2, 3, 4, 5, 6, 7};
  return load(kNumbers);
}

HWY_INLINE Mask first_lanes(std::size_t count) {
  return lane_numbers() < static_cast<double>(count);
}

// The lanes whose number has `bit` set.
HWY_INLINE Mask lanes_with(std::size_t bit) {
  static constexpr std::uint64_t kNumbers[kLanes] = {0, 1, 2, 3, 4, 5, 6, 7};
  const Words numbers = Words::load(kNumbers);
  MEMEPLEX_BY_PART(
      Mask, hn::RebindMask(RealTag(), hn::TestBit(numbers.part[p], hn::Set(WordTag(), bit))));
}

// Lane i takes lane i ^ kFlip.
template <std::size_t kFlip>
HWY_INLINE Pack swap_lanes(const Pack& a) {
  if constexpr (kFlip % kWidth == 0) {
    MEMEPLEX_BY_PART(Pack, a.part[p ^ (kFlip / kWidth)]);
  } else {
    constexpr std::int64_t kInPart = kFlip % kWidth;
    static constexpr std::int64_t kFrom[kLanes] = {0 ^ kInPart, 1 ^ kInPart, 2 ^ kInPart,
                                                   3 ^ kInPart, 4 ^ kInPart, 5 ^ kInPart,
                                                   6 ^ kInPart, 7 ^ kInPart};
    const auto from = hn::SetTableIndices(RealTag(), kFrom);
    MEMEPLEX_BY_PART(Pack, hn::TableLookupLanes(a.part[p ^ (kFlip / kWidth)], from));
  }
}

// Combines the eight lanes in one fixed tree.
template <class Combine>
HWY_INLINE double reduce(Pack a, Combine combine) {
  a = combine(a, swap_lanes<4>(a));
  a = combine(a, swap_lanes<2>(a));
  return combine(a, swap_lanes<1>(a)).first();
}

HWY_INLINE double sum(const Pack& a) {
  return reduce(a, [](const Pack& x, const Pack& y) HWY_ATTR { return x + y; });
}

// Lane i is the sum of pack i, with the bits that `sum` gives, in about half its steps.
template <std::size_t kSpan = 1>
HWY_INLINE Pack sums(const double* eight_packs) {
  if constexpr (kSpan == kLanes) {
    return load(eight_packs);
  } else {
    const Pack a = sums<2 * kSpan>(eight_packs);
    const Pack b = sums<2 * kSpan>(eight_packs + kSpan * kLanes);
    if constexpr (kParts == 2 && kSpan == kWidth) {
      MEMEPLEX_BY_PART(Pack, p == 0 ? hn::Add(a.part[0], a.part[kParts - 1])
                                    : hn::Add(b.part[0], b.part[kParts - 1]));
    } else {
      const Mask upper = lanes_with(kSpan);
      return select(upper, b, a) + swap_lanes<kSpan>(select(upper, a, b));
    }
  }
}

HWY_INLINE double sum(const FloatPack& a) {
  float lanes[FloatPack::kCount];
  a.store(lanes);
  double pairs[kLanes];
  for (std::size_t i = 0; i < kLanes; ++i) pairs[i] = lanes[i] + lanes[kLanes + i];
  return sum(load(pairs));
}

// The sum up to each lane, and the whole sum in every lane.
template <std::size_t kSpan = kLanes>
HWY_INLINE PackPair running_sums(const Pack& a) {
  if constexpr (kSpan == 1) {
    return {a, a};
  } else {
    const auto [running, whole] = running_sums<kSpan / 2>(a);
    const Pack other_half = swap_lanes<kSpan / 2>(whole);
    return {select(lanes_with(kSpan / 2), running + other_half, running), whole + other_half};
  }
}

// Calls `use(stride)`. A loop along a row of two or four packs costs as much as its arithmetic, so
// those strides come as constants, which unroll it. They hold the usual 10 and 30 dimensions.
template <class Use>
HWY_INLINE void with_stride(std::size_t stride, Use use) {
  if constexpr (kParts <= 2) {
    if (stride == 4 * kLanes) return use(std::integral_constant<std::size_t, 4 * kLanes>());
    if (stride == 2 * kLanes) return use(std::integral_constant<std::size_t, 2 * kLanes>());
  }
  use(stride);
}

HWY_INLINE void copy_row(const double* from, double* to, std::size_t stride) {
  with_stride(stride, [&](std::size_t length) MEMEPLEX_INLINED {
    for (std::size_t j = 0; j < length; j += kLanes) load(from + j).store(to + j);
  });
}

// Fills `to` with fewer than `kMost` values. GCC makes a plain copy of so few `rep movs`, which
// takes longer to start than this takes in all.
template <std::size_t kMost, class T>
HWY_INLINE void copy_few(const T* from, std::span<T> to) {
  if constexpr (kMost > 1) {
    const std::size_t half = to.size() & kMost / 2;
    if (half > 0) std::copy_n(from, kMost / 2, to.data());
    copy_few<kMost / 2>(from + half, to.subspan(half));
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
