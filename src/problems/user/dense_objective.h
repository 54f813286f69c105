#pragma once

#include <vector>

#include "optimize/objective.h"

namespace memeplex {

// Points end to end, with no padding, as users' code has them.
void copy_dense(const Batch& points, std::vector<double>& dense);

// An objective that is a function of the user's.
class DenseObjective : public Objective {
 public:
  void evaluate(const Batch& points, Evaluations values) final;

 protected:
  // `f` has room for all the outputs of each point, and is NaN. There is at least one point.
  virtual void call(std::span<const double> x, std::size_t count, std::span<double> f,
                    std::span<std::string> reasons) = 0;

 private:
  std::vector<double> dense_, written_;
  std::vector<std::string> reasons_;
};

}  // namespace memeplex
