#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "optimize/optimizer.h"
#include "simd/points.h"
#include "simd/ranking.h"

namespace memeplex {

struct Improvement {
  std::uint64_t evaluation;  // counted from 1
  double value;

  bool operator==(const Improvement&) const = default;
  void serialize(Archive& archive) { archive(evaluation, value); }
};

// How many values in a row, from the first, are finite and not below `best`.
inline std::size_t count_dull(std::span<const double> values, double best) {
  std::size_t dull = values.size() < 2 * kLanes ? 0 : packs_not_below(values, best) * kLanes;
  while (dull < values.size() && values[dull] >= best && values[dull] < kWorst) ++dull;
  return dull;
}

// What a stretch of evaluations found.
struct Trace {
  // An empty trace of what follows this one; only values below `best` count as improvements.
  Trace sequel() const { return {.best = best, .keeps_positions = keeps_positions}; }

  // Counts a batch, and turns each value that is not finite into kWorst.
  void record(const Batch& points, std::span<double> values) {
    const std::size_t dull = count_dull(values, best);
    if (dull < values.size() || keeps_positions) record_news(points, values, dull);
    evaluations += values.size();
  }
  // Continues with a sequel.
  void append(const Trace& later);
  // Continues with sequels that ran side by side, as if they had taken turns to evaluate.
  void interleave(std::span<const Trace> sequels, std::size_t dimension);

  // Whether that many evaluations have brought no improvement. With 0, never.
  bool has_stalled(std::uint64_t stall) const {
    return stall > 0 &&
           evaluations - (improvements.empty() ? 0 : improvements.back().evaluation) >= stall;
  }

  bool operator==(const Trace&) const = default;
  void serialize(Archive& archive) {
    archive(best, keeps_positions, evaluations, failures, point, improvements, positions);
  }
  // Also refuses to load the trace of another kind of run.
  void serialize_for(Archive& archive, std::size_t dimension);

  double best = kWorst;
  bool keeps_positions = false;
  std::uint64_t evaluations = 0;
  std::uint64_t failures = 0;
  std::vector<double> point;  // of the last improvement
  std::vector<Improvement> improvements;
  std::vector<double> positions;  // for each evaluation its value, then its point

 private:
  void record_news(const Batch& points, std::span<double> values, std::size_t first);
};

}  // namespace memeplex
