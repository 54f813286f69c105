#include "optimize/algorithms/auto/line_search.h"

#include <algorithm>

namespace memeplex::portfolio {

void LineSearch::insert(double length, double value) {
  knots_.insert(std::ranges::upper_bound(knots_, length, {}, &Knot::t), {length, value});
}

std::size_t LineSearch::best_place() const {
  return std::ranges::min_element(knots_, {}, &Knot::y) - knots_.begin();
}

std::optional<double> LineSearch::next(double fair_share) const {
  if (knots_.size() == 1) return 1;
  const std::size_t i = best_place();
  const Knot best = knots_[i];
  if (i == 0) {
    const Knot nearest = knots_[1];
    if (!std::isfinite(nearest.y)) return 0.4 * nearest.t;
    const double vertex = Parabola::with_slope(best, slope_, nearest).vertex();
    return std::fmin(std::fmax(vertex, 0.15 * nearest.t), 0.5 * nearest.t);
  }

  const bool bracketed = i + 1 < knots_.size();
  const Parabola parabola = bracketed ? Parabola::through(knots_[i - 1], best, knots_[i + 1])
                            : i == 1  ? Parabola::with_slope(knots_[0], slope_, best)
                                      : Parabola::through(knots_[i - 2], knots_[i - 1], best);
  const double farthest = bracketed ? knots_[i + 1].t : std::min(longest_, 4 * best.t);
  const double t = parabola.curvature > 0 ? std::min(parabola.vertex(), farthest) : farthest;
  if (t > 0 && best.y - parabola(t) > fair_share * gain(best.y)) return t;
  return std::nullopt;
}

void LineSearch::serialize(Archive& archive) {
  archive(slope_, longest_, knots_);
  archive.require(!knots_.empty());
}

}  // namespace memeplex::portfolio
