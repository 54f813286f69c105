#include <set>

#include "base/files.h"
#include "support/testing.h"

namespace memeplex {
namespace {

struct FrontStudy : Sandbox {
  explicit FrontStudy(const std::string& text) { write("s.yaml", text); }

  Rows table(const std::string& name) const { return rows("s.h5", name); }
  std::string front_tables(const std::string& file) const {
    return all_tables(file) + csv(file, "front");
  }
  std::string refused() const { return memeplex({"run", "s.yaml"}).err; }
};

// The front has one point for each n from 1 to 8, with any law but the poor one.
TEST_CASE("every optimiser finds the whole front of integers and choices with a constraint") {
  const FrontStudy study(R"yaml(
budget: {evaluations: 600}
algorithms: [auto, {name: nsga2, population: 20}, {name: nsga3, population: 40}]
problems:
  name: expression
  variables: {n: {bounds: [1, 10], type: integer}, law: {choices: [poor, dear, good]}}
  formula: ["n^2 + (law == dear)", "n - 0.5 * (law == poor)", "10 * n"]
  outputs: [load, yield, cost]
  objectives: [cost, {name: yield, goal: maximize}]
  constraints: [load <= 64]
)yaml");
  study.succeed({"run", "s.yaml"});
  const Rows front = study.table("front");
  REQUIRE(front.size() == 3 * 8);
  for (std::size_t i = 0; i < front.size(); ++i) {
    CHECK(front[i].at("n") == std::to_string(1 + i % 8));
    CHECK(front[i].at("yield") == front[i].at("n"));
    CHECK(front[i].at("cost") == front[i].at("n") + "0");
    CHECK(front[i].at("law") != "poor");
  }
  // A tenth of each range beyond the worst: cost 87 and yield 0.3.
  const Rows objectives = study.table("objectives");
  CHECK(number_in(objectives.at(0).at("reference_point")) == Approx(87));
  CHECK(number_in(objectives.at(1).at("reference_point")) == Approx(0.3));
  CHECK(objectives.at(1).at("reference") == "from all runs");
  CHECK(number_in(study.table("runs").at(0).at("hypervolume")) ==
        Approx(10 * (28 - 2.1) + 7 * 7.7));
  CHECK(study.table("trade-offs").at(1).at("objectives") == "{cost: 80, yield: 8}");
  CHECK_SAYS(study.csv("s.h5", "findings"), "measured up to {cost: 87, yield: 0.3}");

  const Outcome again =
      study.succeed({"run", "s.yaml", "--set", "problems.reference_point=[90, 0]"});
  CHECK(occurrences(again.err, "runs to do") == 0);
  CHECK(number_in(study.table("runs").at(0).at("hypervolume")) == Approx(10 * 36));
}

TEST_CASE("the example truss reaches the ends of its known front") {
  const Sandbox sandbox;
  sandbox.succeed({"run", MEMEPLEX_SOURCE "/experiments/own/truss.yaml"});
  const Rows objectives = sandbox.rows("truss.h5", "objectives");
  // Volume times stress is at least 400, and the least stress is 8,000 sqrt(10) / 3.
  CHECK(number_in(objectives.at(0).at("best")) == Approx(0.004).epsilon(0.1));
  CHECK(number_in(objectives.at(1).at("best")) == Approx(8432.74).epsilon(0.005));
  CHECK(number_in(objectives.at(1).at("worst")) <= 1e5);
}

TEST_CASE("a front keeps to equalities and avoids failures") {
  const FrontStudy study(R"yaml(
budget: {evaluations: 3000}
algorithms: [auto, nsga2, moead]
problems:
  - {name: expression, bounds: [0, 1], dimension: 2, formula: [x1, "x2 + 0 * sqrt(x1 - 0.2)"],
     objectives: [a, b], constraints: ["a^2 + b^2 == 1"]}
)yaml");
  CHECK_SAYS(study.succeed({"run", "s.yaml"}).err, "evaluations failed");
  std::map<std::string, int> sizes;
  for (const auto& row : study.table("front")) {
    const double a = number_in(row.at("a")), b = number_in(row.at("b"));
    CHECK(a >= 0.2);
    CHECK(std::abs(a * a + b * b - 1) <= 1.0001e-4);
    ++sizes[row.at("algorithm")];
  }
  CHECK(sizes["auto"] > 30);
  CHECK(sizes["nsga2"] > 30);
  CHECK(sizes["moead"] > 10);
}

TEST_CASE("a study of fronts is the same on any ranks and has its tests and figures") {
  const FrontStudy study(R"yaml(
runs: 5
budget: {evaluations: 600}
algorithms: [auto, {name: nsga2, population: 12, islands: {count: 3, interval: 3}}]
problems: [zdt1, dtlz2, {name: dtlz2, objectives: 4, label: four}]
)yaml");
  study.succeed({"run", "s.yaml"});
  study.succeed({"run", "s.yaml", "-o", "shared.h5", "--ranks-per-run", "2"}, 2);
  CHECK(study.front_tables("s.h5") == study.front_tables("shared.h5"));
  CHECK(study.table("tests").at(1).at("outcome") == "worse");
  CHECK(study.table("history").back().at("best") == study.table("runs").back().at("hypervolume"));

  const Rows by_igd =
      parse_csv(study.succeed({"report", "s.h5", "--indicator", "igd", "--format", "csv"}).out);
  double least = HUGE_VAL;
  const Rows runs = study.table("runs");
  for (std::size_t run = 0; run < 5; ++run) least = std::min(least, number_in(runs[run].at("igd")));
  CHECK(by_igd.at(0).at("of") == "igd");
  CHECK(number_in(by_igd.at(0).at("best")) == least);

  study.succeed({"report", "s.h5", "--figures", "f"});
  for (const char* name :
       {"indicator", "fronts-zdt1-D-30", "fronts-dtlz2-D-12", "fronts-four-D-13"})
    CHECK_SAYS(study.read(fmt::format("f/{}.csv", name)), "nsga2");
}

TEST_CASE("a hypervolume that is estimated says so") {
  const FrontStudy study(
      "{budget: {evaluations: 400}, algorithms: nsga3, problems: {name: dtlz2, objectives: 12, "
      "reference_point: [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]}}");
  CHECK_SAYS(study.succeed({"run", "s.yaml"}).out, "estimated hypervolume");
  CHECK(number_in(study.table("runs").at(0).at("hypervolume_error")) > 0);
}

TEST_CASE("a command's front is the same on any ranks and grows with the budget") {
  const FrontStudy study(R"yaml(
budget: {evaluations: 40}
problems:
  name: command
  run: [awk, '{ print $1^2, ($1 - 2)^2, 3 * $1 }']
  variables: {x: [-4, 4]}
  outputs: [near, far, triple]
  objectives: [near, far]
)yaml");
  study.succeed({"run", "s.yaml"});
  study.succeed({"run", "s.yaml", "-o", "shared.h5"}, 3);
  CHECK(study.front_tables("s.h5") == study.front_tables("shared.h5"));
  const Rows first = study.table("evaluations");
  for (const auto& row : study.table("front"))
    CHECK(number_in(row.at("triple")) == Approx(3 * number_in(row.at("x"))).margin(1e-4));

  study.succeed({"run", "s.yaml", "--set", "budget.evaluations=90"});
  const Rows all = study.table("evaluations");
  REQUIRE(all.size() == 90);
  CHECK(Rows(all.begin(), all.begin() + 40) == first);
  std::set<std::string> between;
  for (const auto& row : all) {
    if (std::abs(number_in(row.at("x")) - 1) < 0.9) between.insert(row.at("x"));
  }
  for (const auto& row : study.table("front")) between.erase(row.at("x"));
  CHECK(between.empty());
}

// Its outputs are the squared distances from 1, 2 and 3, so the front runs from 1.5 to 2.
TEST_CASE("a plugin gives several objectives and a constraint on any ranks") {
  const FrontStudy study(
      "{budget: {evaluations: 1000}, problems: {name: plugin, library: " TEST_PLUGIN
      ", costly: false, parameters: {OUTPUTS: 3}, variables: {x: [-4, 4]}, outputs: [a, b, c],"
      " objectives: [b, a], constraints: [c <= 2.25]}}");
  study.succeed({"run", "s.yaml"});
  study.succeed({"run", "s.yaml", "-o", "shared.h5"}, 2);
  CHECK(study.front_tables("s.h5") == study.front_tables("shared.h5"));
  const Rows front = study.table("front");
  REQUIRE(front.size() == 100);
  CHECK(number_in(front.front().at("x")) == Approx(2).margin(0.02));
  CHECK(number_in(front.back().at("x")) == Approx(1.5).margin(0.02));
  for (const auto& row : front) {
    const double x = number_in(row.at("x"));
    CHECK(number_in(row.at("a")) == Approx((x - 1) * (x - 1)));
    CHECK(number_in(row.at("b")) == Approx((x - 2) * (x - 2)));
  }
}

TEST_CASE("runs that are compared by a hypervolume of 0 get a warning") {
  const FrontStudy own(
      "{budget: {evaluations: 50}, problems: {name: expression, bounds: [0, 1], dimension: 1,"
      " formula: [x1, x1], objectives: [cost, {name: yield, goal: maximize}]}}");
  const auto said = [&](const std::string& point) {
    return own.succeed({"run", "s.yaml", "--set", "problems.reference_point=" + point}).err;
  };
  CHECK_SAYS(said("[2, 2]"), "the hypervolume of 1 run is 0");
  CHECK(occurrences(said("[2, -1]"), "warning") == 0);

  const FrontStudy far("{budget: {evaluations: 50}, runs: 2, problems: zdt4}");
  CHECK_SAYS(far.succeed({"run", "s.yaml"}).err, "report with --indicator igd");
  far.succeed({"report", "s.h5", "--html", "s.html"});
  CHECK_SAYS(far.read("s.html"), "the hypervolume of 2 runs is 0");
  CHECK(occurrences(far.succeed({"report", "s.h5", "--indicator", "igd"}).err, "warning") == 0);
}

TEST_CASE("IGD is refused for a problem whose true front is not known") {
  const FrontStudy study(
      "{budget: {evaluations: 50}, problems: [zdt4, {name: expression, label: own, bounds: [0, 1],"
      " dimension: 1, formula: [x1, 1 - x1]}]}");
  const Outcome set = study.memeplex({"run", "s.yaml", "--set", "indicator=igd_plus"});
  CHECK(set.status == 1);
  CHECK_SAYS(set.err, "igd_plus needs the true front, and that of own is not known");
  CHECK(occurrences(study.succeed({"run", "s.yaml"}).err, "--indicator igd") == 0);
  const Words report = {"report", "s.h5", "--indicator", "igd"};
  const Outcome asked = study.memeplex(report);
  CHECK(asked.status == 1);
  CHECK_SAYS(asked.err, "that of own is not known; report with --indicator hypervolume");
  CHECK_SAYS(study.succeed(report + Words{"--problems", "zdt4"}).out, "igd");
}

TEST_CASE("a kept run whose population grows with the budget goes on from its points") {
  const FrontStudy study(
      "{budget: {evaluations: 300}, keep: evaluations, problems: {name: expression, bounds: [-4, "
      "4],"
      " dimension: 1, formula: [x1^2, (x1 - 2)^2]}}");
  study.succeed({"run", "s.yaml"});
  const Rows first = study.table("evaluations");
  study.succeed({"run", "s.yaml", "--set", "budget.evaluations=2000"});
  const Rows all = study.table("evaluations");
  REQUIRE(all.size() == 2000);
  CHECK(Rows(all.begin(), all.begin() + 300) == first);
  CHECK(study.table("front").size() == 100);
  CHECK(study.table("history").back().at("evaluations") == "2000");
}

TEST_CASE("what does not suit several objectives is refused with its mend") {
  const auto refused = [](const std::string& keys) {
    return FrontStudy("{budget: {evaluations: 100}, " + keys + "}").refused();
  };
  const auto own = [&](const std::string& keys) {
    return refused("problems: {name: expression, bounds: [0, 1], dimension: 2, " + keys + "}");
  };
  CHECK_SAYS(refused("problems: zdt1, algorithms: pso"),
             "pso optimises one objective, and the problem has 2; use auto, nsga2, nsga3 or moead");
  CHECK_SAYS(refused("problems: sphere, algorithms: nsga2"), "nsga2 is for several objectives");
  CHECK_SAYS(refused("problems: zdt1, algorithms: nsga"), "did you mean");
  CHECK_SAYS(refused("problems: zdt1, stall: 10"), "needs one best value");
  CHECK_SAYS(refused("problems: {name: dtlz2, objectives: 21}"), "20");
  CHECK_SAYS(refused("problems: {name: dtlz2, dimension: 2}"), "at least 3");
  CHECK_SAYS(refused("problems: {name: zdt1, reference_point: [1]}"), "one for each of f1 and f2");
  CHECK_SAYS(own("formula: [x1, x2], outputs: [a, b], objectives: [a, c]"),
             "no output or variable");
  CHECK_SAYS(own("formula: x1, objectives: [a, b]"), "one formula for each of a and b");
  CHECK_SAYS(own("formula: [x1, x2], goal: maximize"), "give each its own");
}

}  // namespace
}  // namespace memeplex
