#include "optimize/trace.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace memeplex {

void Trace::record_news(const Batch& points, std::span<double> values, std::size_t first) {
  std::size_t improved = values.size();
  double least = best;
  for (std::size_t i = first; i < values.size();
       i += 1 + count_dull(values.subspan(i + 1), least)) {
    if (std::isfinite(values[i])) {
      least = values[i];
      improved = i;
      improvements.push_back({evaluations + i + 1, least});
    } else {
      values[i] = kWorst;
      ++failures;
    }
  }
  if (improved < values.size()) {
    best = least;
    point.assign(points[improved], points[improved] + points.dimension);
  }
  if (!keeps_positions) return;
  for (std::size_t i = 0; i < values.size(); ++i) {
    positions.push_back(values[i]);
    positions.insert(positions.end(), points[i], points[i] + points.dimension);
  }
}

void Trace::serialize_for(Archive& archive, std::size_t dimension) {
  const bool kept_positions = keeps_positions;
  serialize(archive);
  archive.require(keeps_positions == kept_positions &&
                  (point.empty() || point.size() == dimension));
  archive.require(positions.size() % (1 + dimension) == 0 &&
                  positions.size() / (1 + dimension) == (keeps_positions ? evaluations : 0));
}

void Trace::append(const Trace& later) {
  if (later.best < best) point = later.point;
  for (const auto& [evaluation, value] : later.improvements) {
    if (value >= best) continue;
    best = value;
    improvements.push_back({evaluations + evaluation, value});
  }
  evaluations += later.evaluations;
  failures += later.failures;
  positions.insert(positions.end(), later.positions.begin(), later.positions.end());
}

void Trace::interleave(std::span<const Trace> sequels, std::size_t dimension) {
  if (sequels.size() == 1) return append(sequels.front());

  std::vector<std::tuple<std::uint64_t, std::size_t, double>> candidates;
  Trace merged = sequel();
  std::uint64_t turns = 0;
  for (std::size_t k = 0; k < sequels.size(); ++k) {
    for (const auto& [turn, value] : sequels[k].improvements)
      candidates.emplace_back(turn, k, value);
    merged.evaluations += sequels[k].evaluations;
    merged.failures += sequels[k].failures;
    turns = std::max(turns, sequels[k].evaluations);
  }
  std::ranges::sort(candidates);
  for (const auto& [turn, finder, value] : candidates) {
    if (value >= merged.best) continue;
    std::uint64_t evaluation = 0;
    for (std::size_t k = 0; k < sequels.size(); ++k) {
      evaluation += std::min(sequels[k].evaluations, k <= finder ? turn : turn - 1);
    }
    merged.best = value;
    merged.improvements.push_back({evaluation, value});
    if (value == sequels[finder].best) merged.point = sequels[finder].point;
  }
  for (std::uint64_t turn = 0; keeps_positions && turn < turns; ++turn) {
    for (const Trace& one : sequels) {
      if (turn >= one.evaluations) continue;
      const auto row = std::span(one.positions).subspan(turn * (1 + dimension), 1 + dimension);
      merged.positions.insert(merged.positions.end(), row.begin(), row.end());
    }
  }
  append(merged);
}

}  // namespace memeplex
