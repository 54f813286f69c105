#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/archive.h"

namespace memeplex {

// Places among the attributes of a decision table.
using Attributes = std::vector<std::uint32_t>;

// Refuses to load a set with a place that a table of `count` attributes lacks.
inline void require_among(const Archive& archive, const Attributes& set, std::size_t count) {
  for (const std::uint32_t attribute : set) archive.require(attribute < count);
}

// Many sets of attributes, each as a row of bits.
class AttributeSets {
 public:
  using Bits = std::span<const std::uint64_t>;

  explicit AttributeSets(std::size_t attributes) : words_((attributes + 63) / 64) {}

  std::size_t size() const { return bits_.size() / words_; }
  std::size_t words() const { return words_; }
  Bits operator[](std::size_t set) const { return {&bits_[set * words_], words_}; }
  // For each of the picked sets, the attributes that it has in common with `other`.
  std::vector<std::uint32_t> shared_counts(std::span<const std::uint32_t> picked, Bits other) const;
  // Adds an empty set.
  std::span<std::uint64_t> add() {
    bits_.resize(bits_.size() + words_);
    return std::span(bits_).last(words_);
  }
  void serialize(Archive& archive) { archive(bits_); }

 private:
  std::size_t words_;
  std::vector<std::uint64_t> bits_;
};

inline bool has_attribute(AttributeSets::Bits set, std::size_t attribute) {
  return ((set[attribute / 64] >> (attribute % 64)) & 1) != 0;
}

inline void flip_attribute(std::span<std::uint64_t> set, std::size_t attribute) {
  set[attribute / 64] ^= std::uint64_t{1} << (attribute % 64);
}

// Calls `visit` on each attribute whose bit is set in word `word` of a set.
template <class Visit>
void each_attribute(std::size_t word, std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1)
    visit(static_cast<std::uint32_t>(64 * word + std::countr_zero(bits)));
}

}  // namespace memeplex
