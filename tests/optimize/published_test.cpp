#include "base/files.h"
#include "stats/significance.h"
#include "support/classic_runs.h"
#include "support/testing.h"

namespace memeplex {
namespace {

TEST_CASE("GWO agrees with the means that Mirjalili and others published in 2014") {
  struct Published {
    double mean;
    double factor;  // by which a mean of 30 runs may differ
  };
  const std::map<std::string, Published> published = {
      {"sphere", {6.59e-28, 100}},    {"schwefel222", {7.18e-17, 100}},
      {"schwefel12", {3.29e-6, 100}}, {"schwefel221", {5.61e-7, 100}},
      {"rosenbrock", {26.81, 1.03}},  {"schwefel226", {-6123, 1.1}},
      {"ackley", {1.06e-13, 100}},    {"griewank", {0.0045, 2}},
      {"penalized1", {0.053, 1.5}},   {"penalized2", {0.654, 1.3}}};
  std::string problems;
  for (const auto& entry : published) problems += entry.first + ",";
  const Sandbox sandbox;
  sandbox.write("gwo.yaml",
                "{runs: 100, budget: {iterations: 500}, algorithms: {name: gwo, population: 30}, "
                "problems: [" +
                    problems + "]}");
  sandbox.succeed({"run", "gwo.yaml"});
  const Rows summary = sandbox.rows("gwo.h5", "summary");
  REQUIRE(summary.size() == published.size());
  for (const auto& row : summary) {
    const Published& paper = published.at(row.at("problem"));
    CAPTURE(row.at("problem"), row.at("mean"));
    CHECK(std::abs(std::log(number_in(row.at("mean")) / paper.mean)) < std::log(paper.factor));
  }
}

TEST_CASE("L-SRTDE cannot be told from its authors' program") {
  const fs::path reference = outside_data() / "reference";
  if (!fs::exists(reference / "cec2017-winners")) {
    WARN("skipped: no public data");
    return;
  }
  const Sandbox sandbox;
  sandbox.write("cec.yaml",
                fmt::format("{{runs: 25, dimension: 10, budget: {{evaluations: 100000}}, target: "
                            "1e-8, algorithms: lsrtde, "
                            "problems: {{name: cec2017, functions: [4, 5, 9, 11], data: '{}'}}}}",
                            (reference / "cec2017/input_data").string()));
  sandbox.succeed({"run", "cec.yaml"});
  // The evaluations that it takes to solve a function say more than errors of 0.
  std::map<std::string, std::vector<double>> ours, theirs;
  for (const auto& row : sandbox.rows("cec.h5", "runs")) {
    // Theirs are counted to the solving point. Ours go on to the end of its generation.
    const double spent = number_in(row.at("evaluations"));
    const double generation = 200 - 196 * spent / 100'000;
    ours[row.at("problem")].push_back(spent < 100'000 ? spent - generation / 2 : spent);
  }
  for (const auto& row : parse_csv(read_file(reference / "cec2017-winners/lsrtde-program.csv"))) {
    if (row.at("dimension") == "10")
      theirs["cec2017 f" + row.at("function")].push_back(number_in(row.at("evaluations")));
  }
  REQUIRE(ours.size() == 4);
  for (const auto& [problem, counts] : ours) {
    CAPTURE(problem);
    CHECK(rank_sum_test(counts, theirs.at(problem)).p > kSignificance / 4);
  }
}

TEST_CASE("the rivals agree with a second reading of their papers") {
  if (!fs::exists(outside_data() / "reference/rivals")) {
    WARN("skipped: no public data");
    return;
  }
  int compared = 0;
  for (const auto& row : classic_reference()) {
    if (row.at("function") != "sphere") continue;
    CAPTURE(row.at("algorithm"), row.at("shift"));
    CHECK(brackets_median(row, 15));
    ++compared;
  }
  CHECK(compared == 16);
}

TEST_CASE("with its defaults no optimiser that is free of centre bias sticks to a wall") {
  const Sandbox sandbox;
  sandbox.write("moved.yaml",
                "{runs: 10, budget: {evaluations: 300000}, algorithms: [sfla, isfla, pso, ga], "
                "problems: {name: sphere, shift: true}}");
  sandbox.succeed({"run", "moved.yaml"});
  for (const auto& row : sandbox.rows("moved.h5", "summary"))
    CHECK(number_in(row.at("worst")) < 1e-4);
}

}  // namespace
}  // namespace memeplex
