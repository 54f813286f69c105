#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace memeplex {

// Points in the space of several objectives, end to end. All are minimised, and all are finite.
struct ObjectiveRows {
  std::size_t size() const { return numbers.size() / objectives; }
  std::span<const double> operator[](std::size_t i) const {
    return numbers.subspan(i * objectives, objectives);
  }
  // Those rows, end to end.
  std::vector<double> gather(std::span<const std::uint32_t> rows) const;

  std::span<const double> numbers;
  std::size_t objectives;
};

// Whether a is nowhere worse than b.
inline bool weakly_dominates(std::span<const double> a, std::span<const double> b) {
  for (std::size_t k = 0; k < a.size(); ++k) {
    if (a[k] > b[k]) return false;
  }
  return true;
}

// Non-dominated sorting: the fronts from the best on, until they hold `enough` points. Each is in
// lexicographic order. It takes O(n log n) for two objectives, and O(n log^2 n) for three.
std::vector<std::vector<std::uint32_t>> sort_into_fronts(ObjectiveRows points, std::size_t enough);

// The first front, with only the first of equal points.
std::vector<std::uint32_t> non_dominated(ObjectiveRows points);

// The least and the greatest of each objective.
struct ObjectiveRanges {
  explicit ObjectiveRanges(ObjectiveRows points);
  // The points with each range made [0, 1].
  std::vector<double> scaled(ObjectiveRows points) const;

  std::vector<double> least, greatest;
};

}  // namespace memeplex
