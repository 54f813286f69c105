// The texts and files that an experiment names, beside its data.

#include <algorithm>

#include "base/yaml.h"
#include "fuzz/fuzzing.h"
#include "fuzz/tiny_studies.h"
#include "problems/constraint_formulas.h"
#include "problems/user/template.h"

namespace memeplex {
namespace {

// An input's length picks between named and numbered variables.
const Space& space_for(const std::string& input) {
  static const Space numbered(3, -5, 5);
  static const Space named(parse_yaml(
      "{a: [-5, 5], n: {bounds: [1, 9], type: integer}, law: {choices: [one, two, SS 316L]}}",
      "variables"));
  return input.size() % 2 == 0 ? numbered : named;
}

constexpr std::array kFuzzedPoint = {-0.25, 3.0, 2.0};

}  // namespace

// An input that begins with a space is a constraint.
void fuzz_formula(const std::string& input) {
  const Space& space = space_for(input);
  const std::vector<std::string> names = {"cost", "stress"};
  const std::array outputs = {1.5, -2.0};
  if (!input.starts_with(' ')) {
    Formula formula(input, space, names);
    const double value = formula.value(kFuzzedPoint, outputs);
    formula.value(std::array{1.0, 1.0, 0.0}, outputs);
    const double again = formula.value(kFuzzedPoint, outputs);
    expect(value == again || (std::isnan(value) && std::isnan(again)), "a formula has no memory");
    return;
  }
  const ConstraintTexts texts(Setting::of(input), space, names);
  std::vector<double> row(texts.inequalities.size() + texts.equalities.size());
  expect(!row.empty(), "a constraint has a comparison");
  ConstraintFormulas formulas(texts, space, names);
  formulas.on_variables(kFuzzedPoint, row);
  formulas.on_outputs(kFuzzedPoint, outputs, row);
}

void fuzz_template(const std::string& input) {
  const Template text(input, space_for(input));
  const std::string filled = text.filled(space_for(input), kFuzzedPoint);
  expect((filled != input) == text.has_variables(), "only a template's variables are replaced");
  expect(std::ranges::count(filled, '\0') == std::ranges::count(input, '\0'),
         "the bytes round them stay");
}

// Imports a table, and reports on it.
void fuzz_imported(const std::string& input) {
  fuzz_folder().write("paper.csv", input);
  const std::vector<TinySeries> all = tiny_series(
      "budget: {evaluations: 10}\ndimension: 2\ntarget: 1e-8\n"
      "problems: [sphere, {name: bbob, functions: [1, 2], instances: 1}, spring]\n"
      "algorithms: [pso, {name: imported, file: paper.csv}]",
      fuzz_folder().path());
  Results results(all[0].study->manifest());
  for (const TinySeries& one : all) {
    const Series& series = results.manifest().series[one.series];
    EagerTask task(*one.study, one.series, SIZE_MAX);
    for (; task.run < series.runs; ++task.run)
      results.put({series.fingerprint, task.run}, one.study->run(task).value());
  }
  try {
    admit_results(results, nullptr);
  } catch (const Error& refusal) {
    expect(false, refusal.what());
  }
  report_in_full(results);
}

}  // namespace memeplex
