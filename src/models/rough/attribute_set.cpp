#include "models/rough/attribute_set.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/rough/attribute_set.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// A kernel only so that bits are counted by one instruction, which plain x86-64 lacks.
void count_shared(const AttributeSets& sets, std::span<const std::uint32_t> picked,
                  AttributeSets::Bits other, std::uint32_t* counts) {
  for (std::size_t word = 0; word < other.size(); ++word) {
    for (std::size_t i = 0; i < picked.size(); ++i)
      counts[i] += std::popcount(sets[picked[i]][word] & other[word]);
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(count_shared);

std::vector<std::uint32_t> AttributeSets::shared_counts(std::span<const std::uint32_t> picked,
                                                        Bits other) const {
  std::vector<std::uint32_t> counts(picked.size());
  HWY_DYNAMIC_DISPATCH(count_shared)(*this, picked, other, counts.data());
  return counts;
}

}  // namespace memeplex
#endif
