#pragma once

#include "stats/pareto.h"

// Two ways to tell whether a front dominates a point, for a sweep that adds points to fronts in
// lexicographic order. Points are known by their rows.

namespace memeplex {

// Each set of points is a row of bits (Moreno et al. 2021). Time and memory grow with the square of
// the points, but a word holds 64 of them.
class DominanceSets {
 public:
  DominanceSets(ObjectiveRows points, std::span<const std::uint32_t> lexicographic_order);

  void add(std::size_t front, std::uint32_t point) {
    if (fronts_.size() == front * words_) fronts_.resize(fronts_.size() + words_);
    fronts_[front * words_ + point / 64] |= bit_of(point);
  }

  bool beats(std::size_t front, std::uint32_t point) const {
    std::uint64_t shared = 0;
    for (std::size_t w = 0; w < words_; ++w)
      shared |= fronts_[front * words_ + w] & no_worse_[point * words_ + w];
    return shared != 0;
  }

 private:
  static std::uint64_t bit_of(std::uint32_t point) { return std::uint64_t{1} << point % 64; }

  std::size_t words_;
  std::vector<std::uint64_t> no_worse_;  // than each point, in every objective but the first
  std::vector<std::uint64_t> fronts_;
};

// A k-d tree of all the points. A search passes over each part whose added points cannot dominate.
class DominanceTree {
 public:
  explicit DominanceTree(ObjectiveRows points);

  void add(std::size_t front, std::uint32_t point);
  bool beats(std::size_t front, std::uint32_t point) const {
    return has_better(whole(), front, points_[point]);
  }

 private:
  // A run of `order_`. Node n has the halves 2n and 2n + 1.
  struct Part {
    static constexpr std::size_t kMostInLeaf = 16;

    bool is_leaf() const { return end - first <= kMostInLeaf; }
    std::size_t middle() const { return (first + end) / 2; }
    Part lower() const { return {2 * node, first, middle()}; }
    Part upper() const { return {2 * node + 1, middle(), end}; }

    std::size_t node, first, end;
  };

  Part whole() const { return {1, 0, order_.size()}; }
  void divide(Part part, std::size_t level);
  bool has_better(Part part, std::size_t front, std::span<const double> point) const;

  ObjectiveRows points_;
  std::vector<std::uint32_t> order_, places_;  // of the points, and of each point in that order
  std::vector<std::size_t> fronts_;  // by place: one more than its front, once it is added
  // By node: the greatest of those, and the least of each objective among the added points.
  std::vector<std::size_t> last_fronts_;
  std::vector<double> corners_;
};

}  // namespace memeplex
