#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/archive.h"
#include "base/hash.h"
#include "simd/points.h"

namespace memeplex {

// A random stream: eight xoshiro256+ generators (Blackman and Vigna 2021) that step together,
// seeded by SplitMix64. Its distributions are written here because the standard library's differ
// between compilers. Each call takes whole steps and drops what it does not need.
//
// Kernels draw from a stream in registers, through `Draws` in random-inl.h.
class Random {
 public:
  explicit Random(Key key);

  // In [0, 1), with 52 random bits.
  void uniforms(std::span<double> out);
  // Standard normal, by the Box-Muller transform.
  void normals(std::span<double> out);
  // With mean 1.
  void exponentials(std::span<double> out);
  // Standard Cauchy.
  void cauchys(std::span<double> out);
  // In [0, bound). The bias is at most bound / 2^32.
  void indices(std::span<std::uint32_t> out, std::uint32_t bound);

  std::uint64_t* words() { return words_.data(); }
  void serialize(Archive& archive);

 private:
  // Word w of lane l is at w * kLanes + l.
  alignas(64) std::array<std::uint64_t, 4 * kLanes> words_{};
};

}  // namespace memeplex
