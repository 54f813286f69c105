#pragma once

#include "optimize/algorithms/auto/parabola.h"
#include "optimize/algorithms/auto/stencil.h"

namespace memeplex::portfolio {

// What is known along one axis: knots in order, with the least y at 0. It proposes points as
// Brent-STEP does (Baudis and Posik 2015).
struct Axis {
  // Brent's step in the most promising bracket, if that promises more than `least_gain`; else NaN.
  double brent(double least_gain, double least_step) const;
  // The middles of the `count` gaps of least difficulty (Langerman, Seront and Bersini 1994): the
  // curvature that a parabola needs to dip below the best by a small share of the walls' height.
  Vector step(std::size_t count, double least_step) const;

  void insert(Knot knot);
  // Shifts the least y to 0, and returns that knot as it was.
  Knot settle();
  void serialize(Archive& archive) { archive(knots); }

  std::vector<Knot> knots;
};

// Searches along all axes at once, for a separable function. Each sweep is one batch.
class BrentStep final : public Part {
 public:
  BrentStep(const Task& task, Known start);

  Batch ask(Random& /*random*/) override { return stencil_.ask(); }
  bool tell(const Outcomes& outcomes) override;
  void admit(const Known& migrant) override;
  void serialize(Archive& archive) override;

 private:
  // A sweep begins with x, unless its value is known.
  bool needs_x() const { return gain_ > 0 || predicted_ == kWorst; }
  void add_x();
  void plan_walls();
  bool plan_sweep();

  const Task& task_;
  Vector x_;
  double predicted_;    // f(x), by the sum of the axes' gains
  double gain_ = 0;     // that sum
  double quantum_ = 0;  // the coarsest rounding in the knots
  std::vector<Axis> axes_;
  std::uint64_t sweeps_ = 0;
  std::uint64_t idle_sweeps_ = 0;
  Stencil stencil_;
};

}  // namespace memeplex::portfolio
