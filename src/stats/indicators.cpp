#include "stats/indicators.h"

#include <algorithm>
#include <cmath>

#include "simd/random.h"
#include "stats/staircase.h"

namespace memeplex {
namespace {

// The non-dominated ones among those that are better than the reference point in every objective.
std::vector<double> counted_points(ObjectiveRows points, std::span<const double> reference) {
  std::vector<std::uint32_t> kept = non_dominated(points);
  std::erase_if(kept, [&](std::uint32_t i) {
    return !std::ranges::equal(points[i], reference, std::less());
  });
  return points.gather(kept);
}

double box_volume(std::span<const double> corner, std::span<const double> reference) {
  double volume = 1;
  for (std::size_t k = 0; k < corner.size(); ++k) volume *= reference[k] - corner[k];
  return volume;
}

// The WFG algorithm (While et al. 2012), down to a sweep in three objectives (Beume et al. 2009).
// Each point, in the order of the first objective, adds a slab: what it alone dominates in the
// other objectives, from its own level to that of the reference point.
class ExactVolume {
 public:
  bool gave_up() const { return steps_ > kMostSteps; }

  // The points are non-dominated, and in lexicographic order.
  double of(ObjectiveRows points, std::span<const double> reference) {
    std::pmr::monotonic_buffer_resource memory;
    Staircase stairs(memory);
    double volume = 0;
    for (std::size_t i = 0; i < points.size() && !gave_up(); ++i) {
      const std::span<const double> p = points[i];
      const double base = p.size() == 2   ? (i == 0 ? reference[1] : points[i - 1][1]) - p[1]
                          : p.size() == 3 ? stairs.add(p[1], p[2], reference[1], reference[2])
                                          : own_base(points, i, reference.subspan(1));
      volume += (reference[0] - p[0]) * base;
    }
    return volume;
  }

 private:
  static constexpr std::size_t kMostSteps = 1'000'000;

  double own_base(ObjectiveRows points, std::size_t i, std::span<const double> reference) {
    const std::span<const double> own = points[i].subspan(1);
    if (i == 0) return box_volume(own, reference);
    steps_ += i;
    std::vector<double> limited(i * own.size());
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      for (std::size_t k = 0; k < own.size(); ++k)
        limited[earlier * own.size() + k] = std::max(own[k], points[earlier][k + 1]);
    }
    if (i == 1) return box_volume(own, reference) - box_volume(limited, reference);
    const ObjectiveRows rows{limited, own.size()};
    return box_volume(own, reference) -
           of({rows.gather(non_dominated(rows)), own.size()}, reference);
  }

  std::size_t steps_ = 0;
};

}  // namespace

Hypervolume hypervolume(ObjectiveRows points, std::span<const double> reference) {
  const std::vector<double> kept = counted_points(points, reference);
  const ObjectiveRows rows{kept, points.objectives};
  const bool is_hopeless = rows.objectives > 6 && (rows.objectives - 6) * rows.size() > 250;
  if (!is_hopeless) {
    ExactVolume exact;
    const double volume = exact.of(rows, reference);
    if (!exact.gave_up()) return {volume};
  }
  return sampled_hypervolume(rows, reference);
}

Hypervolume sampled_hypervolume(ObjectiveRows points, std::span<const double> reference) {
  const std::vector<double> kept = counted_points(points, reference);
  if (kept.empty()) return {};
  const ObjectiveRows rows{kept, points.objectives};
  const std::size_t count = rows.size();
  const std::vector<double> corner = ObjectiveRanges(rows).least;
  Random random(Key(1).with("hypervolume"));
  std::vector<double> sample(rows.objectives);
  double hits = 0;
  for (std::size_t s = 0; s < kHypervolumeSamples; ++s) {
    random.uniforms(sample);
    for (std::size_t k = 0; k < sample.size(); ++k)
      sample[k] = corner[k] + sample[k] * (reference[k] - corner[k]);
    std::size_t i = 0;
    while (i < count && !weakly_dominates(rows[i], sample)) ++i;
    hits += i < count ? 1 : 0;
  }
  const double share = hits / kHypervolumeSamples;
  const double box = box_volume(corner, reference);
  return {box * share, box * std::sqrt(share * (1 - share) / kHypervolumeSamples), true};
}

InvertedDistances inverted_distances(ObjectiveRows points, ObjectiveRows front) {
  const std::size_t count = points.size();
  InvertedDistances sums{0, 0};
  for (std::size_t r = 0; r < front.size(); ++r) {
    double nearest = HUGE_VAL;
    double nearest_worse = HUGE_VAL;
    for (std::size_t i = 0; i < count; ++i) {
      double all = 0;
      double worse = 0;
      for (std::size_t k = 0; k < points.objectives; ++k) {
        const double gap = points[i][k] - front[r][k];
        all += gap * gap;
        worse += gap * std::max(gap, 0.0);
      }
      nearest = std::min(nearest, all);
      nearest_worse = std::min(nearest_worse, worse);
    }
    sums.igd += std::sqrt(nearest);
    sums.igd_plus += std::sqrt(nearest_worse);
  }
  const auto size = static_cast<double>(front.size());
  return {sums.igd / size, sums.igd_plus / size};
}

}  // namespace memeplex
