#pragma once

#include "optimize/algorithms/auto/part.h"
#include "optimize/algorithms/auto/quadratic_model.h"
#include "optimize/algorithms/cmaes_search.h"

namespace memeplex::portfolio {

// Ranks a generation of CMA-ES from few evaluations, as lq-CMA-ES does (Hansen 2019). It evaluates
// the samples that the model likes best, until the model agrees with the latest true values. It
// departs in resting for some generations after the model has failed, which saves its fits.
class Surrogate {
 public:
  Surrogate(const Task& task, CmaesSearch& search, std::size_t lambda);

  // A fit costs D^6, which beyond 24 dimensions is over a millisecond. Merits are no polynomial.
  static bool suits(const Task& task) { return task.dimension() <= 24 && task.constraints() == 0; }

  // Puts the last model's optimum among new samples.
  void begin(Points& samples);
  Batch ask(const Points& samples);
  // True once `values` ranks all the samples.
  bool tell(const Points& samples, std::span<const double> values);
  // Their least is a true value.
  std::span<const double> values() const { return values_; }

  void serialize(Archive& archive);

 private:
  Vector whitened(const double* point) const;
  void remember(const Points& samples, std::span<const double> values);
  // Refits the model, and puts the unknown samples in its order. Returns its values of all.
  Vector foresee(const Points& samples);
  bool agrees() const;
  void plan_optimum();

  const Task& task_;
  CmaesSearch& search_;
  std::size_t lambda_;
  Matrix x_;  // the archive, newest last
  Vector f_;
  Matrix z_;  // of its first points, in this generation's coordinates
  QuadraticModel model_;
  Vector optimum_;
  Vector values_;
  std::vector<std::uint32_t> order_;  // of the samples: known, asked for, and the rest
  std::size_t known_ = 0, asked_ = 0;
  std::uint64_t failures_ = 0, rest_ = 0;
  Points batch_;
};

}  // namespace memeplex::portfolio
