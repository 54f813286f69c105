#include "base/text.h"
#include "problems/user/user_problem.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

class Expression final : public Objective {
 public:
  Expression(const std::string& text, const Space& space) : formula_(text, space) {}

  void evaluate(const Batch& points, Evaluations values) override {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    for (std::size_t k = 0; k < points.count; ++k) values[k] = formula_.value(points.point(k));
  }

 private:
  Formula formula_;
};

Problem resolve_expression(const Options& options, const ProblemContext& context) {
  const std::string formula(trim(printable(options.text("formula"))));
  const std::size_t dimension = context.dimension;
  Problem problem = user_problem(options, dimension);
  if (problem.outputs.size() > 1)
    options["outputs"].refuse("a formula has one output; write the others into the constraints");
  problem.make = [formula, space = problem.space](const Stop&) {
    return std::make_unique<Expression>(formula, space);
  };
  try {
    problem.make(Stop::never());
  } catch (const Error& error) {
    options["formula"].refuse("{}", error.what());
  }
  if (has_jumps(formula) || mentions(formula, {"log2", "asinh", "acosh", "atanh"}))
    problem.revision = 2;
  const bool folds =
      formula.find("sum(") != std::string::npos || formula.find("prod(") != std::string::npos;
  problem.seconds_per_evaluation =
      10e-9 + 1e-9 * static_cast<double>(formula.size() * (folds ? dimension : 1));
  return problem;
}

}  // namespace

ProblemKind expression_kind() {
  return {"expression",
          "your own formula",
          with_user_options({Option::text("formula", Option::kRequired,
                                          "a formula in the variables, or in x1, x2 ...; sum(...) "
                                          "and prod(...) run over x, i, x_next and x_prev")}),
          resolve_expression,
          nullptr,
          count_variables};
}

}  // namespace memeplex
