#pragma once

#include "optimize/fronts/solutions.h"

namespace memeplex {

inline constexpr std::uint64_t kUsualFrontSize = 100;
inline constexpr std::uint64_t kMostFrontSize = 2000;

// Keeps many more of the non-dominated points that it is shown than a front of `size` needs, so
// that an even front can be chosen among them.
class FrontArchive {
 public:
  FrontArchive(std::size_t dimension, std::size_t objectives, std::size_t size)
      : size_(size), points_(dimension, objectives) {}

  // The most points that it holds.
  static std::size_t capacity(std::size_t objectives, std::size_t size);

  void add(const Solutions& seen);
  // If it has seen no more than `size` non-dominated points, all of them.
  Solutions front() const;

  void serialize(Archive& archive) { archive(points_); }

 private:
  std::size_t size_;
  Solutions points_;
};

}  // namespace memeplex
