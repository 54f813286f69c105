#include "stats/dominance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "simd/ranking.h"

namespace memeplex {

DominanceSets::DominanceSets(ObjectiveRows points,
                             std::span<const std::uint32_t> lexicographic_order)
    : words_((points.size() + 63) / 64), no_worse_(points.size() * words_, UINT64_MAX) {
  Ranking ranking;
  std::vector<double> values(lexicographic_order.size());
  std::vector<std::uint64_t> passed(words_);
  for (std::size_t k = 1; k < points.objectives; ++k) {
    // Of two equal values, that of the point which may dominate the other comes first.
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = points[lexicographic_order[i]][k];
    std::ranges::fill(passed, 0);
    for (const std::uint32_t place : ranking.order(values)) {
      const std::uint32_t point = lexicographic_order[place];
      std::uint64_t* own = &no_worse_[point * words_];
      for (std::size_t w = 0; w < passed.size(); ++w) own[w] &= passed[w];
      passed[point / 64] |= bit_of(point);
    }
  }
}

DominanceTree::DominanceTree(ObjectiveRows points)
    : points_(points),
      order_(points.size()),
      places_(points.size()),
      fronts_(points.size()),
      last_fronts_(4 * (points.size() / Part::kMostInLeaf + 1)),
      corners_(last_fronts_.size() * points.objectives, HUGE_VAL) {
  std::iota(order_.begin(), order_.end(), 0);
  divide(whole(), 0);
  for (std::uint32_t place = 0; place < order_.size(); ++place) places_[order_[place]] = place;
}

// No point that was added is worse in the first objective, so only the others divide.
void DominanceTree::divide(Part part, std::size_t level) {
  if (part.is_leaf()) return;
  const std::size_t k = 1 + level % (points_.objectives - 1);
  std::uint32_t* order = order_.data();
  std::nth_element(order + part.first, order + part.middle(), order + part.end,
                   [&](std::uint32_t a, std::uint32_t b) { return points_[a][k] < points_[b][k]; });
  divide(part.lower(), level + 1);
  divide(part.upper(), level + 1);
}

void DominanceTree::add(std::size_t front, std::uint32_t point) {
  const std::size_t place = places_[point];
  fronts_[place] = front + 1;
  for (Part part = whole();; part = place < part.middle() ? part.lower() : part.upper()) {
    last_fronts_[part.node] = std::max(last_fronts_[part.node], front + 1);
    double* corner = &corners_[part.node * points_.objectives];
    for (std::size_t k = 0; k < points_.objectives; ++k)
      corner[k] = std::min(corner[k], points_[point][k]);
    if (part.is_leaf()) return;
  }
}

// What a later front dominates, this one does too.
bool DominanceTree::has_better(Part part, std::size_t front, std::span<const double> point) const {
  if (last_fronts_[part.node] <= front ||
      !weakly_dominates(ObjectiveRows{corners_, points_.objectives}[part.node], point))
    return false;
  if (!part.is_leaf())
    return has_better(part.lower(), front, point) || has_better(part.upper(), front, point);
  for (std::size_t place = part.first; place < part.end; ++place) {
    if (fronts_[place] > front && weakly_dominates(points_[order_[place]], point)) return true;
  }
  return false;
}

}  // namespace memeplex
