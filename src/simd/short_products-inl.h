// Highway includes this file once per target.

#if defined(MEMEPLEX_SIMD_SHORT_PRODUCTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_SIMD_SHORT_PRODUCTS_INL_H
#undef MEMEPLEX_SIMD_SHORT_PRODUCTS_INL_H
#else
#define MEMEPLEX_SIMD_SHORT_PRODUCTS_INL_H
#endif

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Sixteen lanes of 32 bits. As factors each holds two signed halves, and one instruction multiplies
// both pairs: twice the products of floats, and exact at any width.
struct ShortPairs {
  using Value = std::int32_t;
  using Tag = hn::RebindToSigned<FloatTag>;
  using Whole = Lanes<Tag, FloatPack::kCount / FloatPack::kNative>;

  ShortPairs() = default;
  HWY_INLINE ShortPairs(Value value) : lanes(value) {}
  HWY_INLINE explicit ShortPairs(const Whole& all) : lanes(all) {}

  // From numbers within +-32,767, which are rounded.
  static HWY_INLINE ShortPairs of(const FloatPack& low, const FloatPack& high) {
    ShortPairs result;
    for (std::size_t p = 0; p < std::size(low.part); ++p) {
      result.lanes.part[p] = hn::Or(hn::And(hn::NearestInt(low.part[p]), hn::Set(Tag(), 0xffff)),
                                    hn::ShiftLeft<16>(hn::NearestInt(high.part[p])));
    }
    return result;
  }

  static HWY_INLINE ShortPairs load(const Value* from) { return ShortPairs(Whole::load(from)); }
  HWY_INLINE void store(Value* to) const { lanes.store(to); }
  HWY_INLINE FloatPack floats() const {
    MEMEPLEX_BY_PART(FloatPack, hn::ConvertTo(FloatTag(), lanes.part[p]));
  }

  Whole lanes;
};

// Adds both products of a's and b's halves to the whole lanes of `sum`.
HWY_INLINE ShortPairs fma(const ShortPairs& a, const ShortPairs& b, ShortPairs sum) {
  for (std::size_t p = 0; p < std::size(sum.lanes.part); ++p) {
    const auto x = a.lanes.part[p];
    const auto y = b.lanes.part[p];
    auto& total = sum.lanes.part[p];
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
    // Only on x86 does this keep each pair in its lane, and leave its last argument alone.
    const hn::Repartition<std::int16_t, ShortPairs::Tag> halves;
    auto unused = total;
    total = hn::ReorderWidenMulAccumulate(ShortPairs::Tag(), hn::BitCast(halves, x),
                                          hn::BitCast(halves, y), total, unused);
#else
    const auto high = [](auto pair) HWY_ATTR { return hn::ShiftRight<16>(pair); };
    const auto low = [&](auto pair) HWY_ATTR { return high(hn::ShiftLeft<16>(pair)); };
    total = hn::Add(total, hn::Add(hn::Mul(low(x), low(y)), hn::Mul(high(x), high(y))));
#endif
  }
  return sum;
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
