#include "optimize/fronts/front_archive.h"

#include <algorithm>

#include "optimize/fronts/pruning.h"

namespace memeplex {
namespace {

// Beyond, nearly every point is non-dominated, and an even choice would take the poor ones too.
constexpr std::size_t kMostEvenObjectives = 3;

Solutions sound_front(const Solutions& points, std::size_t size) {
  Solutions front = points.front();
  // Stragglers stretch the ranges, and so hide lesser ones.
  for (int round = 0; round < 2 && front.size() > size; ++round) {
    const std::vector<std::uint32_t> kept = without_stragglers(front.rows());
    if (kept.size() < size / 2) break;
    front.keep(kept);
  }
  return front;
}

}  // namespace

std::size_t FrontArchive::capacity(std::size_t objectives, std::size_t size) {
  return objectives > kMostEvenObjectives ? 2 * size
                                          : std::max<std::size_t>(2000 * objectives, 10 * size);
}

void FrontArchive::add(const Solutions& seen) {
  const std::size_t most = capacity(points_.objectives, size_);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (seen.is_feasible(i)) points_.add(seen.x.point(i), seen.rows()[i], 0);
    if (points_.size() < most) continue;
    if (points_.objectives > kMostEvenObjectives) {
      points_ = front();
    } else {
      points_ = sound_front(points_, most / 2);
      points_.keep(thin_on_grid(points_.rows(), most / 2));
    }
  }
}

Solutions FrontArchive::front() const {
  Solutions front = sound_front(points_, size_);
  front.keep(front.objectives > kMostEvenObjectives ? prune_by_shifted_distance(front.rows(), size_)
                                                    : even_subset(front.rows(), size_));
  return front;
}

}  // namespace memeplex
