#include "stats/pareto.h"

#include <algorithm>
#include <cmath>

#include "simd/ranking.h"
#include "stats/dominance.h"
#include "stats/staircase.h"

namespace memeplex {
namespace {

using Fronts = std::vector<std::vector<std::uint32_t>>;

std::vector<std::uint32_t> lexicographic_order(ObjectiveRows points) {
  std::vector<double> first(points.size());
  for (std::size_t i = 0; i < first.size(); ++i) first[i] = points[i][0];
  std::vector<std::uint32_t> order = ranked(first);
  for (auto tie = order.begin(); tie != order.end();) {
    const auto end = std::find_if(tie + 1, order.end(),
                                  [&](std::uint32_t i) { return first[i] != first[*tie]; });
    if (end - tie > 1) {
      std::stable_sort(tie, end, [&](std::uint32_t a, std::uint32_t b) {
        return std::ranges::lexicographical_compare(points[a], points[b]);
      });
    }
    tie = end;
  }
  return order;
}

// In lexicographic order only earlier points can dominate one, and its front is found by bisection
// (Zhang et al. 2015). `earlier` is told each point's front, and says whether a front has a point
// that dominates. Points beyond `most` fronts are dropped.
template <class Earlier>
Fronts sweep_into_fronts(ObjectiveRows points, std::span<const std::uint32_t> order,
                         std::size_t most, Earlier earlier) {
  Fronts fronts;
  std::span<const double> previous;
  std::size_t front = 0;
  for (const std::uint32_t i : order) {
    const std::span<const double> point = points[i];
    if (previous.empty() || !weakly_dominates(point, previous)) {
      front = 0;
      for (std::size_t end = fronts.size(); front < end;) {
        const std::size_t middle = (front + end) / 2;
        if (earlier.beats(middle, i)) {
          front = middle + 1;
        } else {
          end = middle;
        }
      }
      if (front < most) earlier.add(front, i);
    }
    previous = point;
    if (front == most) continue;
    if (front == fronts.size()) fronts.emplace_back().reserve(16);
    fronts[front].push_back(i);
  }
  return fronts;
}

// For two objectives: the least second one in each front.
struct LeastSeconds {
  void add(std::size_t front, std::uint32_t i) {
    (front < least.size() ? least[front] : least.emplace_back()) = points[i][1];
  }
  bool beats(std::size_t front, std::uint32_t i) const { return least[front] <= points[i][1]; }

  ObjectiveRows points;
  std::vector<double> least = {};
};

// For three: the last two of each front.
struct FrontStaircases {
  void add(std::size_t front, std::uint32_t i) {
    (front < stairs.size() ? stairs[front] : stairs.emplace_back(memory))
        .add(points[i][1], points[i][2]);
  }
  bool beats(std::size_t front, std::uint32_t i) const {
    return stairs[front].covers(points[i][1], points[i][2]);
  }

  ObjectiveRows points;
  std::pmr::memory_resource& memory;
  std::vector<Staircase> stairs = {};
};

Fronts first_fronts(ObjectiveRows points, std::size_t most) {
  const std::vector<std::uint32_t> order = lexicographic_order(points);
  if (points.objectives == 2) return sweep_into_fronts(points, order, most, LeastSeconds{points});
  if (points.size() <= (points.objectives == 3 ? 2048 : 4096))
    return sweep_into_fronts(points, order, most, DominanceSets(points, order));
  if (points.objectives > 3) return sweep_into_fronts(points, order, most, DominanceTree(points));
  std::pmr::monotonic_buffer_resource memory;
  return sweep_into_fronts(points, order, most, FrontStaircases{points, memory});
}

}  // namespace

std::vector<double> ObjectiveRows::gather(std::span<const std::uint32_t> rows) const {
  std::vector<double> gathered(rows.size() * objectives);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t k = 0; k < objectives; ++k) gathered[i * objectives + k] = (*this)[rows[i]][k];
  }
  return gathered;
}

Fronts sort_into_fronts(ObjectiveRows points, std::size_t enough) {
  Fronts fronts = first_fronts(points, enough);
  std::size_t count = 0;
  for (std::size_t held = 0; count < fronts.size() && held < enough; ++count)
    held += fronts[count].size();
  fronts.resize(count);
  return fronts;
}

std::vector<std::uint32_t> non_dominated(ObjectiveRows points) {
  if (points.size() == 0) return {};
  std::vector<std::uint32_t> front = std::move(first_fronts(points, 1)[0]);
  const auto equal = [&](std::uint32_t a, std::uint32_t b) {
    return std::ranges::equal(points[a], points[b]);
  };
  front.erase(std::unique(front.begin(), front.end(), equal), front.end());
  return front;
}

ObjectiveRanges::ObjectiveRanges(ObjectiveRows points)
    : least(points.objectives, HUGE_VAL), greatest(points.objectives, -HUGE_VAL) {
  for (std::size_t i = 0, count = points.size(); i < count; ++i) {
    for (std::size_t k = 0; k < points.objectives; ++k) {
      least[k] = std::min(least[k], points[i][k]);
      greatest[k] = std::max(greatest[k], points[i][k]);
    }
  }
}

std::vector<double> ObjectiveRanges::scaled(ObjectiveRows points) const {
  std::vector<double> shares(points.numbers.size());
  for (std::size_t k = 0; k < points.objectives; ++k) {
    const double range = greatest[k] - least[k];
    for (std::size_t at = k; range > 0 && at < shares.size(); at += points.objectives)
      shares[at] = (points.numbers[at] - least[k]) / range;
  }
  return shares;
}

}  // namespace memeplex
