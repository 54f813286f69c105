#include "base/text.h"
#include "optimize/fronts/solutions.h"
#include "problems/user/user_problem.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

// Each formula is an output.
class Expression final : public Objective {
 public:
  Expression(const std::vector<std::string>& texts, const Space& space) {
    formulas_.reserve(texts.size());
    for (const std::string& text : texts) formulas_.emplace_back(text, space);
  }

  void evaluate(const Batch& points, Evaluations values) override {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    for (std::size_t i = 0; i < points.count; ++i) values[i] = formulas_[0].value(points.point(i));
    for (std::size_t k = 1; k < formulas_.size(); ++k) {
      for (std::size_t i = 0; i < points.count; ++i) {
        values.outputs(i)[k - 1] = formulas_[k].value(points.point(i));
        if (!std::isfinite(values.outputs(i)[k - 1])) values[i] = NAN;
      }
    }
  }

 private:
  std::vector<Formula> formulas_;
};

// Several formulas are all objectives, unless the entry says which.
Options with_formulas_as_objectives(const Options& options) {
  const std::size_t count = options["formula"].as_list().size();
  if (count == 1 || options.has("objectives")) return options;
  Setting all = options.all();
  Setting number = options["formula"];
  number.kind = Setting::Kind::kText;
  number.items.clear();
  number.text = std::to_string(count);
  if (count > kMostObjectives)
    number.refuse("has more than {}; say under objectives which to trade off", kMostObjectives);
  all.put("objectives", number);
  std::vector<Option> declared = with_user_options({});
  std::erase_if(all.items,
                [&](const Setting& item) { return find_named(declared, item.name) == nullptr; });
  return {all, declared, "expression"};
}

Problem resolve_expression(const Options& options, const ProblemContext& context) {
  const std::size_t dimension = context.dimension;
  Problem problem = user_problem(with_formulas_as_objectives(options), dimension);
  const std::vector<Setting> given = options["formula"].as_list();
  if (1 + problem.further_outputs() != given.size()) {
    options[options.has("outputs") ? "outputs" : "objectives"].refuse(
        "a formula has one output; {}",
        given.size() == 1 && problem.objectives.empty()
            ? "write the others into the constraints"
            : fmt::format("list one formula for each of {}", join(problem.outputs, "and")));
  }
  std::vector<std::string> formulas;
  double seconds = 10e-9;
  for (const Setting& one : given) {
    const std::string& formula = formulas.emplace_back(trim(printable(one.as_text())));
    try {
      const Formula checked(formula, problem.space);
    } catch (const Error& error) {
      one.refuse("{}", error.what());
    }
    if (has_jumps(formula) || mentions(formula, {"log2", "asinh", "acosh", "atanh"}))
      problem.revision = 2;
    const bool folds =
        formula.find("sum(") != std::string::npos || formula.find("prod(") != std::string::npos;
    seconds += 1e-9 * static_cast<double>(formula.size() * (folds ? dimension : 1));
  }
  problem.seconds_per_evaluation = seconds;
  problem.make = [formulas, space = problem.space](const Stop&) {
    return std::make_unique<Expression>(formulas, space);
  };
  return problem;
}

}  // namespace

ProblemKind expression_kind() {
  return {"expression",
          "your own formula",
          with_user_options({Option::structured(
              "formula", Option::kRequired, "text, or a list with one for each objective",
              "a formula in the variables, or in x1, x2 ...; sum(...) "
              "and prod(...) run over x, i, x_next and x_prev")}),
          resolve_expression,
          nullptr,
          count_variables};
}

}  // namespace memeplex
