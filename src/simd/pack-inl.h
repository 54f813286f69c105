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
#include <bit>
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

// Operations are friends, so that a plain number may stand for any operand.
#define MEMEPLEX_BINARY(Result, name, Operation)                           \
  friend HWY_INLINE HWY_ATTR Result name(const Lanes& a, const Lanes& b) { \
    MEMEPLEX_BY_PART(Result, hn::Operation(a.part[p], b.part[p]));         \
  }
#define MEMEPLEX_UNARY(name, Operation)                   \
  friend HWY_INLINE HWY_ATTR Lanes name(const Lanes& a) { \
    MEMEPLEX_BY_PART(Lanes, hn::Operation(a.part[p]));    \
  }

template <class Tag, std::size_t kVectors>
struct Lanes;

template <class Tag, std::size_t kVectors>
struct LaneMask {
  using Chosen = Lanes<Tag, kVectors>;
  friend HWY_INLINE HWY_ATTR Chosen select(const LaneMask& mask, const Chosen& yes,
                                           const Chosen& no) {
    MEMEPLEX_BY_PART(Chosen, hn::IfThenElse(mask.part[p], yes.part[p], no.part[p]));
  }

  hn::Mask<Tag> part[kVectors];
};

template <class Tag, std::size_t kVectors>
struct Lanes {
  using Value = hn::TFromD<Tag>;
  using Comparison = LaneMask<Tag, kVectors>;
  static constexpr std::size_t kNative = hn::MaxLanes(Tag());
  static constexpr std::size_t kCount = kVectors * kNative;

  Lanes() = default;
  // Implicit, so that equations can mix packs and plain numbers.
  HWY_INLINE Lanes(Value value) {
    for (auto& one : part) one = hn::Set(Tag(), value);
  }

  static HWY_INLINE Lanes load(const Value* from) {
    MEMEPLEX_BY_PART(Lanes, hn::LoadU(Tag(), from + p * kNative));
  }
  HWY_INLINE void store(Value* to) const {
    for (std::size_t p = 0; p < kVectors; ++p) hn::StoreU(part[p], Tag(), to + p * kNative);
  }
  HWY_INLINE Value first() const { return hn::GetLane(part[0]); }

  MEMEPLEX_BINARY(Lanes, operator+, Add)
  MEMEPLEX_BINARY(Lanes, operator-, Sub)
  MEMEPLEX_BINARY(Lanes, operator*, Mul)
  MEMEPLEX_BINARY(Lanes, operator/, Div)
  MEMEPLEX_BINARY(Lanes, operator&, And)
  MEMEPLEX_BINARY(Lanes, operator|, Or)
  MEMEPLEX_BINARY(Lanes, operator^, Xor)
  MEMEPLEX_BINARY(Lanes, min, Min)
  MEMEPLEX_BINARY(Lanes, max, Max)
  MEMEPLEX_BINARY(Comparison, operator<, Lt)
  MEMEPLEX_BINARY(Comparison, operator<=, Le)
  MEMEPLEX_BINARY(Comparison, operator==, Eq)
  MEMEPLEX_UNARY(operator-, Neg)
  MEMEPLEX_UNARY(abs, Abs)
  MEMEPLEX_UNARY(sqrt, Sqrt)
  MEMEPLEX_UNARY(round, Round)
  MEMEPLEX_UNARY(floor, Floor)

  friend HWY_INLINE HWY_ATTR Lanes square(const Lanes& a) { return a * a; }
  friend HWY_INLINE HWY_ATTR Lanes clamp(const Lanes& a, const Lanes& low, const Lanes& high) {
    return min(max(a, low), high);
  }
  // a * b + c, rounded once.
  friend HWY_INLINE HWY_ATTR Lanes fma(const Lanes& a, const Lanes& b, const Lanes& c) {
    MEMEPLEX_BY_PART(Lanes, hn::MulAdd(a.part[p], b.part[p], c.part[p]));
  }
  // c - a * b, rounded once.
  friend HWY_INLINE HWY_ATTR Lanes fnma(const Lanes& a, const Lanes& b, const Lanes& c) {
    MEMEPLEX_BY_PART(Lanes, hn::NegMulAdd(a.part[p], b.part[p], c.part[p]));
  }

  hn::Vec<Tag> part[kVectors];
};
#undef MEMEPLEX_BINARY
#undef MEMEPLEX_UNARY

template <std::size_t kVectors>
using RealLanes = Lanes<RealTag, kVectors>;
template <std::size_t kVectors>
using WordLanes = Lanes<WordTag, kVectors>;

using Pack = RealLanes<kParts>;
using Words = WordLanes<kParts>;
using Mask = Pack::Comparison;
// One native vector of a pack. A kernel whose lanes are independent may take the parts in turn,
// where whole packs would not fit in the registers.
using Part = RealLanes<1>;
// One native vector of positions, which loops take 16 or fewer at a time.
using IndexTag = hn::CappedTag<std::uint32_t, 2 * kLanes>;
using Indices = Lanes<IndexTag, 1>;
// Sixteen floats.
using FloatTag = hn::CappedTag<float, 2 * kLanes>;
using FloatPack = Lanes<FloatTag, 2 * kLanes / hn::MaxLanes(FloatTag())>;

template <class Reals>
struct LanePair {
  Reals first, second;
};
using PackPair = LanePair<Pack>;

HWY_INLINE Pack load(const double* from) { return Pack::load(from); }

HWY_INLINE std::size_t count_true(const Mask& mask) {
  std::size_t count = 0;
  for (const auto& one : mask.part) count += hn::CountTrue(RealTag(), one);
  return count;
}

template <class Tag, std::size_t kVectors>
HWY_INLINE bool all_true(const LaneMask<Tag, kVectors>& mask) {
  auto all = mask.part[0];
  for (std::size_t p = 1; p < kVectors; ++p) all = hn::And(all, mask.part[p]);
  return hn::AllTrue(Tag(), all);
}

template <std::size_t kVectors>
HWY_INLINE WordLanes<kVectors> to_words(const RealLanes<kVectors>& a) {
  MEMEPLEX_BY_PART(WordLanes<kVectors>, hn::BitCast(WordTag(), a.part[p]));
}
constexpr std::uint64_t to_words(double a) { return std::bit_cast<std::uint64_t>(a); }
template <std::size_t kVectors>
HWY_INLINE RealLanes<kVectors> from_words(const WordLanes<kVectors>& a) {
  MEMEPLEX_BY_PART(RealLanes<kVectors>, hn::BitCast(RealTag(), a.part[p]));
}
template <int kBits, std::size_t kVectors>
HWY_INLINE WordLanes<kVectors> shift_left(const WordLanes<kVectors>& a) {
  MEMEPLEX_BY_PART(WordLanes<kVectors>, hn::ShiftLeft<kBits>(a.part[p]));
}
template <int kBits, std::size_t kVectors>
HWY_INLINE WordLanes<kVectors> shift_right(const WordLanes<kVectors>& a) {
  MEMEPLEX_BY_PART(WordLanes<kVectors>, hn::ShiftRight<kBits>(a.part[p]));
}
template <int kBits, std::size_t kVectors>
HWY_INLINE WordLanes<kVectors> rotate_left(const WordLanes<kVectors>& a) {
  MEMEPLEX_BY_PART(WordLanes<kVectors>, hn::RotateRight<64 - kBits>(a.part[p]));
}

// The whole product of the low halves.
HWY_INLINE Words times_halves(const Words& a, const Words& b) {
#if HWY_TARGET == HWY_SCALAR
  MEMEPLEX_BY_PART(Words, hn::Set(WordTag(), (hn::GetLane(a.part[p]) & UINT32_MAX) *
                                                 (hn::GetLane(b.part[p]) & UINT32_MAX)));
#else
  using HalfTag = hn::Repartition<std::uint32_t, WordTag>;
  MEMEPLEX_BY_PART(
      Words, hn::MulEven(hn::BitCast(HalfTag(), a.part[p]), hn::BitCast(HalfTag(), b.part[p])));
#endif
}

template <std::size_t kVectors>
HWY_INLINE void store_low_halves(const WordLanes<kVectors>& words, std::uint32_t* to) {
  const hn::Rebind<std::uint32_t, WordTag> narrow;
  for (std::size_t p = 0; p < kVectors; ++p)
    hn::StoreU(hn::TruncateTo(narrow, words.part[p]), narrow, to + p * kWidth);
}

// Adding this rounds to a whole number and leaves that number in the low bits.
constexpr double kRounder = 0x1.8p52;

template <std::size_t kVectors>
HWY_INLINE void store_indices(const RealLanes<kVectors>& whole_numbers, std::uint32_t* to) {
  store_low_halves(to_words(whole_numbers + kRounder), to);
}

// 0, 1, ... 7.
template <class Numbers = Pack>
HWY_INLINE Numbers lane_numbers() {
  static constexpr typename Numbers::Value kNumbers[kLanes] = {0, 1, 2, 3, 4, 5, 6, 7};
  return Numbers::load(kNumbers);
}

// `first`, `first` + 1, ...
HWY_INLINE Indices indices_from(std::size_t first) {
  static constexpr std::uint32_t kNumbers[] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
  return Indices::load(kNumbers) + static_cast<std::uint32_t>(first);
}

HWY_INLINE Mask first_lanes(std::size_t count) {
  return lane_numbers() < static_cast<double>(count);
}

// The lanes whose number has `bit` set.
HWY_INLINE Mask lanes_with(std::size_t bit) {
  const auto numbers = lane_numbers<Words>();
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
#if HWY_TARGET != HWY_SCALAR
    } else if constexpr (kSpan == 1) {
      MEMEPLEX_BY_PART(Pack, hn::Add(hn::InterleaveLower(RealTag(), a.part[p], b.part[p]),
                                     hn::InterleaveUpper(RealTag(), a.part[p], b.part[p])));
    } else if constexpr (2 * kSpan == kWidth) {
      MEMEPLEX_BY_PART(Pack, hn::Add(hn::ConcatUpperLower(RealTag(), b.part[p], a.part[p]),
                                     hn::ConcatLowerUpper(RealTag(), b.part[p], a.part[p])));
#endif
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
