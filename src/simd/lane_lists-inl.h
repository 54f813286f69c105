// Highway includes this file once per target.

#if defined(MEMEPLEX_SIMD_LANE_LISTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_SIMD_LANE_LISTS_INL_H
#undef MEMEPLEX_SIMD_LANE_LISTS_INL_H
#else
#define MEMEPLEX_SIMD_LANE_LISTS_INL_H
#endif

#include <array>
#include <bit>

#include "simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// For each byte, the numbers of its set bits. Highway's Compress has such a table for AVX2, but
// in version 1.0 copies it at every call.
inline constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    for (std::size_t bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
    }
  }
  return table;
}();

// Appends `first` plus the number of each lane of the mask to a list, and returns its new end. The
// list needs room for every lane.
template <class Tag, std::size_t kVectors>
HWY_INLINE std::uint32_t* list_lanes(const LaneMask<Tag, kVectors>& mask, std::size_t first,
                                     std::uint32_t* end) {
  constexpr std::size_t kNative = hn::MaxLanes(Tag());
  constexpr std::size_t kCount = kVectors * kNative;
  std::uint32_t bits = 0;
  for (std::size_t p = 0; p < kVectors; ++p) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(Tag(), mask.part[p], bytes);
    bits |= (bytes[0] | (kNative > 8 ? bytes[1] << 8 : 0)) << p * kNative;
  }
  using Eight = hn::CappedTag<std::uint32_t, std::min<std::size_t>(kCount, 8)>;
  for (std::size_t lane = 0; lane < kCount; lane += 8, bits >>= 8) {
    for (std::size_t k = 0; k < std::min<std::size_t>(kCount, 8); k += hn::MaxLanes(Eight())) {
      const auto numbers = hn::LoadU(hn::Rebind<std::uint8_t, Eight>(), &kSetBits[bits & 255][k]);
      hn::StoreU(hn::Add(hn::PromoteTo(Eight(), numbers), hn::Set(Eight(), first + lane)), Eight(),
                 end + k);
    }
    end += std::popcount(bits & 255);
  }
  return end;
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
