#include "stats/pareto.h"

#include <algorithm>
#include <cmath>

#include "simd/ranking.h"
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
// (Zhang et al. 2015). `beats` says whether a front has such a point, and `joins` is told each
// point's front. Points beyond `most` fronts are dropped.
template <class Beats, class Joins>
Fronts sweep_into_fronts(ObjectiveRows points, std::size_t most, Beats beats, Joins joins) {
  Fronts fronts;
  std::span<const double> previous;
  std::size_t front = 0;
  for (const std::uint32_t i : lexicographic_order(points)) {
    const std::span<const double> point = points[i];
    if (previous.empty() || !weakly_dominates(point, previous)) {
      front = 0;
      for (std::size_t end = fronts.size(); front < end;) {
        const std::size_t middle = (front + end) / 2;
        if (beats(middle, fronts[middle], point)) {
          front = middle + 1;
        } else {
          end = middle;
        }
      }
      if (front < most) joins(front, point);
    }
    previous = point;
    if (front == most) continue;
    if (front == fronts.size()) fronts.emplace_back().reserve(16);
    fronts[front].push_back(i);
  }
  return fronts;
}

Fronts first_fronts(ObjectiveRows points, std::size_t most) {
  using Members = const std::vector<std::uint32_t>&;
  using Point = std::span<const double>;
  const auto nothing = [](std::size_t, Point) {};
  if (points.objectives == 2) {
    return sweep_into_fronts(
        points, most,
        [&](std::size_t, Members members, Point p) { return points[members.back()][1] <= p[1]; },
        nothing);
  }
  if (points.objectives == 3) {
    std::pmr::monotonic_buffer_resource memory;
    std::vector<Staircase> stairs;
    return sweep_into_fronts(
        points, most,
        [&](std::size_t front, Members, Point p) { return stairs[front].covers(p[1], p[2]); },
        [&](std::size_t front, Point p) {
          if (front == stairs.size()) stairs.emplace_back(memory);
          stairs[front].add(p[1], p[2]);
        });
  }
  return sweep_into_fronts(
      points, most,
      [&](std::size_t, Members members, Point p) {
        return std::any_of(members.rbegin(), members.rend(),
                           [&](std::uint32_t i) { return weakly_dominates(points[i], p); });
      },
      nothing);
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
