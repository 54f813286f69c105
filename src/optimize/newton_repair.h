#pragma once

#include "optimize/domain.h"
#include "simd/points.h"

namespace memeplex {

// Moves a point toward its constraints by -J+ c (Takahama and Sakai 2006), where c lists the
// equalities and the violated inequalities, and J is their Jacobian by forward differences. It
// departs in holding a coordinate that the step would push through a wall. Integers stay.
class NewtonRepair {
 public:
  NewtonRepair(const Box& box, const Domain& domain);

  // The points whose constraints give the Jacobian at `point`, one for each coordinate that can
  // move.
  Batch neighbours(std::span<const double> point);
  // `row` has the constraints at the point, and `rows` those at its neighbours. False if they give
  // no direction.
  bool step(std::span<double> point, std::span<const double> row,
            std::span<const double> rows) const;

 private:
  const Box& box_;
  const Constraints& constraints_;
  std::vector<std::size_t> movable_;
  Points neighbours_;
};

}  // namespace memeplex
