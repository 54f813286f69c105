#pragma once

#include <cstddef>

namespace memeplex {

// The part of `total` items that one of `parts` owners gets in a block distribution. The first
// owners get any remainder.
struct Block {
  Block() = default;
  Block(std::size_t total, std::size_t parts, std::size_t part)
      : first(total / parts * part + (part < total % parts ? part : total % parts)),
        count(total / parts + (part < total % parts ? 1 : 0)) {}

  std::size_t end() const { return first + count; }
  bool holds(std::size_t item) const { return item >= first && item < end(); }

  std::size_t first = 0;
  std::size_t count = 0;
};

}  // namespace memeplex
