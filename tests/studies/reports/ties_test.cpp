#include <cmath>

#include "stats/significance.h"
#include "studies/reports/reports.h"

namespace memeplex {
namespace {

// Synthetic rows in which Y follows A, and so does the class K.
std::string table_of(int wells, int rows) {
  std::string text = wells > 0 ? "WELL,A,B,Y,K\n" : "A,B,Y,K\n";
  for (int row = 0; row < std::max(wells, 1) * rows; ++row) {
    // With a steady period, one well would be a shifted copy of another.
    const double a = std::sin(1.7 * row * row);
    if (wells > 0) text += fmt::format("W{},", row / rows);
    text += fmt::format("{},{},{},{}\n", a, std::cos(0.9 * row),
                        10 + 3 * a + 0.01 * std::sin(5.3 * row), a > 0 ? "sand" : "shale");
  }
  return text;
}

Rows::value_type test_of(const Sandbox& sandbox, const std::string& model) {
  return rows_with(sandbox.rows("study.h5", "tests"), {{"model", model}}).at(0);
}

constexpr const char* kRidges = R"(
study: regression
data: {files: rows.csv, target: Y, inputs: [A, B]}
repeats: 10
models: [ridge, {name: ridge, label: twin, penalty: 1.001}]
)";

TEST_CASE("models are paired by well or by block and a negligible difference is a tie") {
  const int wells = GENERATE(0, 1, 12);
  const std::string validation = GENERATE("blind", "random");
  const Sandbox sandbox;
  sandbox.write("rows.csv", table_of(wells, wells > 1 ? 30 : 200));
  run_study(sandbox, kRidges, {"--set", "validation=" + validation});
  const auto mean = test_of(sandbox, "mean");
  const int pairs = wells > 1 ? wells : 10;
  CHECK(mean.at("paired_by") == (wells > 1 ? "well" : "block"));
  CHECK(number_in(mean.at("pairs")) == pairs);
  CHECK(mean.at("repeats") == "10");
  CHECK(number_in(mean.at("p")) == std::ldexp(2, -pairs));
  CHECK(mean.at("outcome") == "worse");
  CHECK(test_of(sandbox, "twin").at("p") == "1");
  CHECK_SAYS(report_of(sandbox, {"--table", "findings"}).out, "ridge beats mean (");
  CHECK(occurrences(report_of(sandbox, {"--format", "markdown"}).out, "≈") >= 2);
}

TEST_CASE("repeats do not make up for too few wells") {
  const auto [validation, pairs] =
      GENERATE(std::pair("blind", 4), std::pair("{name: wells, test: [W1]}", 1));
  const Sandbox sandbox;
  sandbox.write("rows.csv", table_of(4, 60));
  run_study(sandbox, kRidges, {"--set", std::string("validation=") + validation});
  CHECK(number_in(test_of(sandbox, "mean").at("p")) == std::ldexp(2, -pairs));
  CHECK_SAYS(report_of(sandbox, {"--table", "findings"}).out,
             fmt::format("needs at least 7 wells with test rows, not {}.", pairs));
  CHECK(occurrences(report_of(sandbox, {"--format", "markdown"}).out, "≈") == 0);
}

TEST_CASE("classifiers are paired by well") {
  const Sandbox sandbox;
  sandbox.write("rows.csv", table_of(8, 20));
  run_study(sandbox, R"(
study: classification
data: {files: rows.csv, target: K, inputs: [A, B]}
reducts: []
repeats: 2
models: [svm]
)");
  const auto test = sandbox.rows("study.h5", "tests").at(0);
  CHECK(test.at("pairs") == "8");
  CHECK(number_in(test.at("p")) == 2.0 / 256);
  CHECK(test.at("outcome") == "worse");
}

// `idle` only samples at random, so it ends further from x1 = 0 in every run.
void run_contest(const Sandbox& sandbox, const std::string& problem) {
  run_study(sandbox, fmt::format(R"(
runs: 12
budget: {{evaluations: 1000}}
problems: [{{name: expression, dimension: 2, bounds: [-1, 1], {}}}]
algorithms: [cmaes, {{name: pso, label: idle, population: 1000}}]
)",
                                 problem));
}

TEST_CASE("runs that differ by round-off tie") {
  // The second lies where six digits round up or down.
  const std::string problem = GENERATE("formula: '1.72 + 6e-14 * sum(x^2)^0.1'",
                                       "formula: '1.720005 + 6e-14 * (sum(x^2)^0.1 - 0.3)'",
                                       "formula: '1.72 + 6e-14 * sum(x^2)^0.1', optimum: 1.72",
                                       "formula: '-1.72 - 6e-14 * sum(x^2)^0.1', goal: maximize");
  const Sandbox sandbox;
  run_contest(sandbox, problem);
  const auto best_of = [&](const char* algorithm) {
    return column_numbers(rows_with(sandbox.rows("study.h5", "runs"), {{"algorithm", algorithm}}),
                          "best");
  };
  REQUIRE(rank_sum_test(best_of("idle"), best_of("cmaes")).p < 0.05);
  CHECK(sandbox.rows("study.h5", "tests").at(0).at("p") == "1");
  CHECK(column_numbers(sandbox.rows("study.h5", "ranks"), "mean_rank") == std::vector{1.5, 1.5});
  CHECK(sandbox.rows("study.h5", "signed-rank").at(0).at("r_minus") == "0");
  CHECK(occurrences(report_of(sandbox, {"--table", "findings"}).out, "by cmaes and idle") == 2);
  const Words summary = {"--table", "summary", "--format", "markdown"};
  CHECK(occurrences(report_of(sandbox, summary).out, "**") == 8);
}

TEST_CASE("tiny values and late digits still differ") {
  const std::string problem =
      GENERATE("formula: '1e-30 * sum(x^2)', optimum: 0", "formula: '1.72 + 1e-9 * sum(x^2)^0.1'");
  const Sandbox sandbox;
  run_contest(sandbox, problem);
  CHECK(sandbox.rows("study.h5", "tests").at(0).at("outcome") == "worse");
  CHECK(column_numbers(sandbox.rows("study.h5", "ranks"), "mean_rank") == std::vector{1.0, 2.0});
}

TEST_CASE("gaps that differ by round-off share a rank") {
  const SignedRank test = signed_rank_test(std::vector{0.1, 0.5}, std::vector{0.3, 0.3});
  CHECK(test.first_lower == 1.5);
}

}  // namespace
}  // namespace memeplex
