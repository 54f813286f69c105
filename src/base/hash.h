#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace memeplex {

// XXH64, so `xxhsum -H64` confirms the hash of an input file.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

std::string to_hex(std::uint64_t hash);

// SplitMix64's output function.
constexpr std::uint64_t scramble(std::uint64_t z) {
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

inline constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15;

// Names a random stream or a piece of work by the path that leads to it.
class Key {
 public:
  explicit constexpr Key(std::uint64_t root) : value_(scramble(root + kGoldenGamma)) {}

  constexpr Key with(std::uint64_t part) const { return Key(scramble(value_) ^ part); }
  Key with(std::string_view part) const { return with(hash_bytes(part)); }
  constexpr std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_;
};

}  // namespace memeplex
