#include "problems/suites/constrained.h"

namespace memeplex {
namespace {

class ConstrainedObjective final : public Objective {
 public:
  explicit ConstrainedObjective(ConstrainedFunction function) : function_(std::move(function)) {}

  void evaluate(const Batch& points, Evaluations values) override {
    x_.resize(1 + points.dimension);
    for (std::size_t i = 0; i < points.count; ++i) {
      std::ranges::copy(points.point(i), &x_[1]);
      values[i] = function_(x_.data(), values.outputs(i).data());
    }
  }

 private:
  ConstrainedFunction function_;
  std::vector<double> x_;
};

}  // namespace

Problem constrained_problem(Space space, std::size_t inequalities, std::size_t equalities,
                            double best, ConstrainedFunction function, const Options& options) {
  Problem problem{.space = std::move(space), .optimum = best};
  problem.constraints = {.inequalities = inequalities,
                         .equalities = equalities,
                         .needs_evaluation = inequalities + equalities > 0};
  read_penalty(options, problem.constraints);
  problem.seconds_per_evaluation = 1e-7;
  problem.make = [function = std::move(function)](const Stop&) {
    return std::make_unique<ConstrainedObjective>(function);
  };
  return problem;
}

}  // namespace memeplex
