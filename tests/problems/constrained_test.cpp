// The published problems with constraints, and what every optimiser makes of constraints.

#include <sstream>

#include "base/files.h"
#include "support/optimizing.h"

namespace memeplex {
namespace {

Point numbers_in_cell(const std::string& cell) {
  std::istringstream words(cell);
  Point numbers;
  for (std::string word; words >> word;) numbers.push_back(number_in(word));
  return numbers;
}

Problem published(const std::string& name) {
  if (name[0] != 'g' || !is_digit(name[1])) return resolved_problem(name, "{}", {0, Key(1), "/"});
  return resolved_problem("cec2006", "{}", {0, Key(1), "/", {std::stoul(name.substr(1))}});
}

// The value, and then the constraints.
Point all_outputs(const Problem& problem, const Point& x) {
  Points points(1, x.size());
  std::ranges::copy(x, points[0]);
  Point found(1 + problem.constraints.count());
  problem.make(Stop::never())
      ->evaluate(points.batch(), {std::span(found).first(1), {}, std::span(found).subspan(1)});
  return found;
}

TEST_CASE("CEC 2006 and the designs give the reference values") {
  const fs::path reference = outside_data() / "reference";
  if (!fs::exists(reference / "cec2006")) {
    WARN("skipped: no public data");
    return;
  }
  std::size_t compared = 0;
  for (const char* file :
       {"cec2006/values.csv", "engineering/values.csv", "engineering/best.csv"}) {
    for (auto row : parse_csv(read_file(reference / file))) {
      CAPTURE(row.at("problem"), row.at("x"));
      const Problem problem = published(row.at("problem"));
      const Point expected = numbers_in_cell(row.at("value") + " " + row["g"] + " " + row["h"]);
      const Point found = all_outputs(problem, numbers_in_cell(row.at("x")));
      REQUIRE(found.size() == expected.size());
      for (std::size_t k = 0; k < found.size(); ++k, ++compared)
        CHECK(std::abs(found[k] - expected[k]) <= 1e-8 * (1 + std::abs(expected[k])));
      if (std::string(file).ends_with("best.csv")) CHECK(*problem.optimum == expected[0]);
    }
  }
  CHECK(compared == 1445);
}

TEST_CASE("a worked point of g06 and of the three-bar truss") {
  CHECK(all_outputs(published("g06"), {14, 1})[0] == 64 - 6859);
  CHECK(all_outputs(published("g06"), {14, 1})[1] == 3);
  CHECK(all_outputs(published("three-bar-truss"), {0.5, 0})[1] == Approx(2));
}

TEST_CASE("merits follow the feasibility rules") {
  const Point in_order = {merit_of(-1e300, 0),   merit_of(3, 0),      merit_of(1e300, 0),
                          merit_of(-9, 1e-300),  merit_of(-9, 1e-9),  merit_of(-99, 2),
                          merit_of(0, HUGE_VAL), merit_of(NAN, 1e-9), merit_of(NAN, 5),
                          merit_of(NAN, 0)};
  CHECK(std::ranges::adjacent_find(in_order, std::greater_equal()) == in_order.end());
  CHECK(violation_in(merit_of(7, 0.3)) == 0.3);
  CHECK(merit_gain(merit_of(7, 0.5), merit_of(9, 0.25)) == 0.25);
}

struct RanStudy : Sandbox {
  explicit RanStudy(const std::string& text) {
    write("s.yaml", text);
    outcome = memeplex({"run", "s.yaml"});
  }
  Rows table(const std::string& name) const { return rows("s.h5", name); }
  Outcome outcome;
};

TEST_CASE(
    "every optimiser meets constraints and integers with the same bits on islands and ranks") {
  std::string algorithms;
  for (const OptimizerKind& kind : optimizer_kinds())
    algorithms += fmt::format(
        "{0}, {{name: {0}, label: {0} islands, islands: {{count: 2, interval: 4}}}}, ", kind.name);
  const RanStudy study(
      "{budget: {evaluations: 6001}, algorithms: [" + algorithms +
      "], problems: [pressure-vessel, {name: cec2006, functions: 11},"
      " {name: expression, formula: (a - 1)^2 + b^2 + (n - 2.4)^2, constraints: [a + b == 2, 0.5 "
      "<= a * n <= 2],"
      " variables: {a: [-3, 3], b: [-3, 3], n: {bounds: [1, 5], type: integer}}}]}");
  REQUIRE(study.outcome.status == 0);
  for (const auto& run : study.table("runs")) {
    CAPTURE(run.at("algorithm"), run.at("problem"));
    CHECK(run.at("evaluations") == "6001");
    CHECK(run.at("feasible") == "1");
    if (run.at("problem") == "expression")
      CHECK(number_in(run.at("best")) == Approx(1.16).margin(0.01));
    if (run.at("problem") != "expression") CHECK(number_in(run.at("error")) > -1e-7);
  }
  study.succeed(
      {"run", "s.yaml", "-o", "teams.h5", "--ranks-per-run", "3", "--checkpoint-every", "0"}, 3);
  CHECK(study.all_tables("teams.h5") == study.all_tables("s.h5"));
}

TEST_CASE("jSO solves problems with equalities by the contest's protocol") {
  const RanStudy study(
      "{runs: 3, budget: {evaluations: 500000}, target: 1e-4, algorithms: jso, problems: {name: "
      "cec2006, functions: [5, 13, 17]}}");
  for (const auto& run : study.table("runs")) CHECK(std::abs(number_in(run.at("error"))) <= 1e-4);
}

TEST_CASE("a run with no feasible point says so and ranks last") {
  const RanStudy study(
      "{runs: 8, budget: {evaluations: 400}, algorithms: [jso, {name: pso, population: 400}], "
      "problems: {name: expression,"
      " formula: sum(x^2), outputs: f, dimension: 4, bounds: [-5, 5], constraints: f <= 0.2}}");
  CHECK(study.outcome.status == 0);
  CHECK_SAYS(study.outcome.err, "8 of 16 runs found no feasible point");
  const auto last = study.table("runs").back();
  CHECK(last.at("status") + last.at("feasible") + last.at("best") == "infeasible0");
  CHECK(number_in(last.at("violation")) > 0);
  CHECK(study.table("best").at(0).at("algorithm") == "jso");
  CHECK(study.table("tests").at(0).at("outcome") == "worse");
  CHECK_SAYS(study.succeed({"run", "s.yaml"}).err, "nothing new to run");
}

TEST_CASE("a fixed penalty steers the search but an infeasible point is never the best") {
  const RanStudy study(
      "{budget: {evaluations: 2000}, keep: evaluations, algorithms: jso, problems: {name: "
      "expression, formula: x1, bounds: [[-5, 5]],"
      " constraints: x1 >= 1, penalty: 0.5}}");
  CHECK(number_in(study.table("evaluations").back().at("x1")) == Approx(-5));
  CHECK(number_in(study.table("runs").at(0).at("best")) >= 1);
}

}  // namespace
}  // namespace memeplex
