#include "studies/reports/reports.h"

namespace memeplex {
namespace {

constexpr const char* kGrid = R"(
runs: 5
dimension: [2, 4]
budget: {evaluations: 400}
problems: [sphere, {name: bbob, functions: 1-4}]
algorithms: [pso, ga, gwo]
)";

Rows chosen_rows(const Sandbox& sandbox, const std::string& table, const Words& options) {
  return parse_csv(report_of(sandbox, Words{"--table", table, "--format", "csv"} + options).out);
}

TEST_CASE("a selection gives the report of the smaller study") {
  const Sandbox sandbox, small;
  run_study(sandbox, kGrid);
  run_study(small, kGrid,
            {"--set", "algorithms=[gwo, pso]", "--set", "dimension=4", "--set",
             "problems=[sphere, {name: bbob, functions: 2-3}]"});
  const Words choice = {"--algorithms",      "gwo,PSO",      "--problems",
                        "sphere, bbob f2-3", "--dimensions", "4"};
  for (const char* table : {"summary", "runs", "best", "tests", "ranks", "signed-rank", "findings"})
    CHECK(chosen_rows(sandbox, table, choice) == small.rows("study.h5", table));
  const Words print = {"--format", "latex", "--figures", "out"};
  CHECK(report_of(sandbox, choice + print).out == report_of(small, print).out);
  CHECK(sandbox.read("out/convergence.csv") == small.read("out/convergence.csv"));
  CHECK(chosen_rows(sandbox, "summary", {"--problems", "bbob"}).size() == 4 * 2 * 3);
  CHECK_SAYS(sandbox.memeplex({"report", "study.h5", "--problems", "spehre"}).err,
             "--problems: the study has no \"spehre\"; did you mean \"sphere\"?");
  CHECK_SAYS(sandbox.memeplex({"report", "study.h5", "--dimensions", "3"}).err, "use 2 or 4");

  Rows ranks = rows_with(sandbox.rows("study.h5", "ranks-by-dimension"), {{"dimension", "4"}});
  for (auto& row : ranks) row.erase("dimension");
  CHECK(ranks == chosen_rows(sandbox, "ranks", {"--dimensions", "4"}));
}

TEST_CASE("the papers' layout has the statistics asked for and labels") {
  const Sandbox sandbox;
  run_study(sandbox, kGrid);
  const Rows wide = chosen_rows(sandbox, "summary", {"--statistics", "median,Worst"});
  const auto summary = sandbox.rows("study.h5", "summary").at(1);
  CHECK(wide.at(0).at("ga") == summary.at("median"));
  CHECK(wide.at(1).at("ga") == summary.at("worst"));
  const std::string latex = report_of(sandbox, {"--format", "latex"}).out;
  CHECK(occurrences(latex, "\\label{tab:study-summary}") == 1);
  CHECK(occurrences(latex, "\\label{tab:study-ranks-by-dimension}") == 1);
  CHECK_SAYS(report_of(sandbox, {"--format", "latex", "--label", "a}%b"}).out, "{tab:a--b-tests}");
}

TEST_CASE("a problem's own budget gives the runs of a study with that budget") {
  const Sandbox sandbox, longer;
  run_study(sandbox, kGrid,
            {"--set", "problems.bbob.budget.evaluations=900", "--set", "algorithms=jso"});
  run_study(longer, kGrid, {"--set", "budget.evaluations=900", "--set", "algorithms=jso"});
  const Rows runs = sandbox.rows("study.h5", "runs");
  CHECK(runs.at(0).at("evaluations") == "400");
  CHECK(rows_with(runs, {{"problem", "bbob f3"}}) ==
        rows_with(longer.rows("study.h5", "runs"), {{"problem", "bbob f3"}}));
}

TEST_CASE("the default optimiser's options can be set though the file lists none") {
  const Sandbox sandbox;
  sandbox.write("study.yaml", "{budget: {evaluations: 50}, problems: sphere, dimension: 2}");
  CHECK_SAYS(
      sandbox.succeed({"run", "study.yaml", "--dry-run", "--set", "algorithms.auto.parallel=4"})
          .out,
      "parallel: 4");
  CHECK_SAYS(sandbox.memeplex({"run", "study.yaml", "--set", "algorithms.pso.population=4"}).err,
             "algorithms has no entry \"pso\"");
}

TEST_CASE("a sweep has a column for each parameter and a figure of its ranks") {
  const Sandbox sandbox;
  run_study(sandbox, kGrid,
            {"--set",
             "algorithms=[{name: pso, sweep: {population: [5, 10, 20, 400], "
             "inertia: [0.2, 0.4, 0.6, 0.8]}}, {name: ga, sweep: {population: [10, 400]}}]"});
  const auto row = sandbox.rows("study.h5", "summary").at(6);
  CHECK(row.at("population") + ' ' + row.at("inertia") == "10 0.6");
  const Rows sweep = sandbox.rows("study.h5", "sweep");
  const std::vector<double> ranks =
      column_numbers(chosen_rows(sandbox, "ranks", {"--algorithms", "pso"}), "mean_rank");
  CHECK(column_numbers(rows_with(sweep, {{"sweep", "pso"}}), "mean_rank") == ranks);
  report_of(sandbox, {"--figures", "out", "--format", "latex"});
  const Rows cells = parse_csv(sandbox.read("out/sweep-pso.csv"));
  CHECK(number_in(rows_with(cells, {{"x", "0.6"}, {"y", "10"}}).at(0).at("value")) == ranks.at(6));
  CHECK(parse_csv(sandbox.read("out/sweep-ga.csv")).at(1).at("y") == sweep.back().at("mean_rank"));
  CHECK_SAYS(sandbox.read("out/convergence.svg"), "11 others");
  CHECK(occurrences(sandbox.read("out/convergence.csv"), "quartiles") == 0);
}

TEST_CASE("the axes of a sweep rise whatever the order of its list") {
  const Sandbox sandbox;
  run_study(sandbox, kGrid,
            {"--set", "algorithms=[{name: pso, sweep: {population: [10, 20, 100, 40]}}]"});
  report_of(sandbox, {"--figures", "out"});
  const Rows points = parse_csv(sandbox.read("out/sweep-pso.csv"));
  CHECK(column_numbers(points, "x") == std::vector{10.0, 20.0, 40.0, 100.0});
  CHECK(points[2].at("y") == sandbox.rows("study.h5", "sweep").at(3).at("mean_rank"));
}

TEST_CASE("a target changes neither the runs nor the costs of the designs") {
  const auto summary = [](const std::string& target) {
    const Sandbox sandbox;
    run_study(sandbox, target +
                           "runs: 3\nbudget: {evaluations: 3000}\n"
                           "problems: [gear-train, pressure-vessel]\nalgorithms: [de, lshade]\n");
    return report_of(sandbox, {"--table", "summary", "--layout", "paper"}).out;
  };
  const std::string with_target = summary("target: 1e-8\n");
  CHECK(with_target == summary(""));
  CHECK_SAYS(with_target, "final values");
}

TEST_CASE("merge joins benchmarks that differ in their algorithms or problems") {
  const Sandbox sandbox;
  run_study(sandbox, kGrid);
  const auto part = [&](const std::string& file, const Words& changes) {
    Words command = {"run", "study.yaml", "--fresh", "-o", file};
    for (const std::string& change : changes) command = command + Words{"--set", change};
    sandbox.succeed(command);
  };
  part("a.h5", {"algorithms=[pso, ga]"});
  part("b.h5", {"algorithms=[gwo, pso]", "problems.bbob.functions=1-3"});
  part("c.h5", {"algorithms=[gwo]", "problems=[{name: bbob, functions: 3-4}]"});
  sandbox.succeed({"merge", "a.h5", "b.h5", "c.h5", "-o", "all.h5"});
  for (const char* table : {"summary", "runs", "best", "history", "tests", "ranks"})
    CHECK(sandbox.csv("all.h5", table) == sandbox.csv("study.h5", table));
  CHECK_SAYS(sandbox.succeed({"run", "study.yaml", "-o", "all.h5"}).err, "nothing new to run");

  sandbox.succeed({"merge", "a.h5", "b.h5", "-o", "most.h5"});
  CHECK(sandbox.rows("most.h5", "ranks").at(0).at("problems") == "8");

  const auto why = [&](const Words& changes) {
    part("d.h5", changes);
    return sandbox.memeplex({"merge", "a.h5", "d.h5", "-o", "bad.h5"}).err;
  };
  CHECK_SAYS(why({"algorithms=jso", "budget.evaluations=500"}), "for sphere, budget was");
  CHECK_SAYS(why({"algorithms=jso", "problems.sphere.shift=true"}), "problem.shift was false");
  CHECK_SAYS(why({"algorithms.ga.population=8", "problems=ackley"}),
             "for ga, algorithm.population was");
  CHECK_SAYS(why({"algorithms=jso", "target=0.1"}), "d.h5: is of another study");
  CHECK_SAYS(sandbox.memeplex({"merge", "a.h5", "e.h5", "-o", "bad.h5"}).err, "e.h5 is missing");
  CHECK_FALSE(fs::exists(sandbox / "bad.h5"));
}

}  // namespace
}  // namespace memeplex
