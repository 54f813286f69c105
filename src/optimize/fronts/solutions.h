#pragma once

#include "simd/points.h"
#include "stats/pareto.h"

namespace memeplex {

inline constexpr std::size_t kMostObjectives = 20;

// What stands for the value in the merit of a point with several objectives: 0, or NaN if one of
// them has failed. So has one beyond 1e150, whose square would overflow.
double usable_or_nan(double first, std::span<const double> others);

// Points with their values of several objectives. A merit (merit.h) is 0 if the point is feasible.
// The objectives of one that is not mean nothing.
struct Solutions {
  Solutions(std::size_t dimension, std::size_t count) : objectives(count), x(0, dimension) {}

  std::size_t size() const { return merits.size(); }
  bool is_feasible(std::size_t i) const { return merits[i] == 0; }
  ObjectiveRows rows() const { return {f, objectives}; }

  void resize(std::size_t count);
  void set(std::size_t i, const Solutions& from, std::size_t source);
  void add(std::span<const double> point, std::span<const double> values, double merit);
  void append(const Solutions& more);
  // Drops all but these, which must be in rising order.
  void keep(std::span<const std::uint32_t> kept);
  Solutions subset(std::span<const std::uint32_t> chosen) const;

  // By constrained domination (Deb et al. 2002): the fronts of the feasible points, and then the
  // others one by one, until there are `enough` points.
  std::vector<std::vector<std::uint32_t>> fronts(std::size_t enough) const;
  // The feasible ones that none dominates, each once, in the order of the first objective.
  Solutions front() const;

  void serialize(Archive& archive);

  std::size_t objectives;
  Points x;
  std::vector<double> f;
  std::vector<double> merits;
};

// The objectives of a front after so many evaluations.
struct FrontSnapshot {
  std::uint64_t evaluations = 0;
  std::vector<double> f;

  void serialize(Archive& archive) { archive(evaluations, f); }
};

// What a run with several objectives has found.
struct FrontHistory {
  Solutions front;
  std::vector<FrontSnapshot> snapshots = {};

  void serialize(Archive& archive) { archive(front, snapshots); }
};

// Of islands that ran side by side.
FrontHistory merge_histories(std::span<const FrontHistory> islands);

}  // namespace memeplex
