#define BOOST_BIND_GLOBAL_PLACEHOLDERS  // else the JSON parser prints a notice
#include <boost/property_tree/json_parser.hpp>

#include "render/layout.h"
#include "stats/quantiles.h"
#include "stats/significance.h"
#include "studies/reports/reports.h"

namespace memeplex {
namespace {

// `idle` has a population as large as the budget, so it only samples at random.
constexpr const char* kContest = R"(
runs: 10
dimension: 2
budget: {evaluations: 2000}
problems:
  - sphere
  - {name: expression, label: flat, formula: "1", bounds: [-1, 1]}
  - {name: expression, label: peak, formula: "5 - x1^2 - x2^2", bounds: [-3, 3], goal: maximize}
algorithms: [{name: pso, population: 20}, {name: pso, label: idle, population: 2000}, {name: ga, population: 20}]
)";

TEST_CASE("the tests compare each problem's runs with the control's") {
  const Sandbox sandbox;
  run_study(sandbox, kContest);
  const Rows runs = sandbox.rows("study.h5", "runs");
  const Rows tests = sandbox.rows("study.h5", "tests");
  REQUIRE(tests.size() == 6);
  for (const char* problem : {"sphere", "flat", "peak"}) {
    const auto best_of = [&](const std::string& algorithm) {
      std::vector<double> bests =
          column_numbers(rows_with(runs, {{"problem", problem}, {"algorithm", algorithm}}), "best");
      // Runs that reach the peak differ there only by round-off.
      std::ranges::replace_if(
          bests, [](double best) { return std::abs(best - 5) < 1e-11; }, 5);
      return bests;
    };
    const std::vector p = {rank_sum_test(best_of("idle"), best_of("pso")).p,
                           rank_sum_test(best_of("ga"), best_of("pso")).p};
    const Rows own = rows_with(tests, {{"problem", problem}, {"control", "pso"}});
    CHECK(column_numbers(own, "p") == p);
    CHECK(column_numbers(own, "p_holm") == holm(p));
    CHECK(own[0].at("outcome") == (problem == std::string("flat") ? "tie" : "worse"));
  }
  const auto idle = rows_with(sandbox.rows("study.h5", "ranks"), {{"algorithm", "idle"}}).at(0);
  CHECK(number_in(idle.at("mean_rank")) == Approx(8.0 / 3));
  CHECK(idle.at("wins") + idle.at("ties") + idle.at("losses") == "012");
  CHECK(sandbox.rows("study.h5", "signed-rank").at(0).at("r_minus") == "3");

  const Rows turned = parse_csv(
      report_of(sandbox, {"--table", "tests", "--format", "csv", "--control", "idle"}).out);
  CHECK(rows_with(turned, {{"control", "idle"}, {"outcome", "better"}}).size() == 4);
  CHECK_SAYS(sandbox.memeplex({"report", "study.h5", "--control", "idel"}).err,
             "did you mean \"idle\"?");
  CHECK_SAYS(report_of(sandbox, {"--table", "findings"}).out,
             "pso wins/ties/loses 2/1/0 against idle");

  // Higher is better on the last problem.
  const std::string markdown = report_of(sandbox, {"--format", "markdown"}).out;
  CHECK_THAT(markdown, says("| peak    | Mean  |"));
  CHECK(markdown.find("**5.00000**", markdown.find("| peak")) != std::string::npos);
  CHECK_SAYS(markdown, "+, ≈ and −: better than pso");
  const Rows wide = parse_csv(report_of(sandbox, {"--format", "csv", "--layout", "paper"}).out);
  CHECK(wide.at(0).at("ga") == sandbox.rows("study.h5", "summary").at(2).at("mean"));
}

TEST_CASE("a benchmark's figures show its runs") {
  const Sandbox sandbox;
  run_study(sandbox, kContest, {"--set", "keep=positions"});
  report_of(sandbox, {"--figures", "out", "--html", "page.html"});
  CHECK(figures_in(sandbox / "out") == Words{"boxes", "convergence", "ranks", "runtime",
                                             "search-ga", "search-idle", "search-pso"});

  const Rows runs =
      rows_with(sandbox.rows("study.h5", "runs"), {{"problem", "sphere"}, {"algorithm", "ga"}});
  const Quantiles errors(column_numbers(runs, "error"));
  const auto drawn = [&](const std::string& figure, const char* part) {
    return rows_with(parse_csv(sandbox.read("out/" + figure + ".csv")),
                     {{"series", "ga"}, {"part", part}});
  };
  const auto end = rows_with(drawn("convergence", "quartiles"), {{"panel", "sphere"}}).back();
  CHECK(end.at("x") == "2000");
  CHECK(number_in(end.at("high")) == errors.at(0.75));
  CHECK(number_in(drawn("boxes", "median").at(0).at("x")) == errors.at(0.5));
  double reached = 0;
  for (const double error : errors.sorted())
    reached += std::min(51.0, std::floor(5 * (2 - std::log10(error))) + 1);
  CHECK(number_in(drawn("runtime", "reached").back().at("y")) == Approx(100 * reached / 510));

  const Rows search = rows_with(parse_csv(sandbox.read("out/search-ga.csv")), {{"panel", "peak"}});
  CHECK(rows_with(search, {{"part", "objective"}, {"x", "-3"}, {"y", "3"}}).at(0).at("value") ==
        "-13");
  CHECK(rows_with(search, {{"part", "visited"}}).size() == 2000);

  const std::string page = sandbox.read("page.html");
  CHECK(occurrences(page, "src=\"data:image/svg+xml;base64,PD94bWwg") == 7);
  CHECK(occurrences(page, "src=") == 7);
  CHECK(page.find("best mean rank") < page.find("<table>"));
  CHECK_SAYS(page, "seed: 1");
}

TEST_CASE("failed runs rank last and unfinished ones are owned up to") {
  const Sandbox sandbox;
  sandbox.write("study.yaml", R"(
runs: 4
budget: {evaluations: 100}
problems: [{name: expression, label: void, formula: 'sqrt(-1 - x1^2)', bounds: [[0, 1]]}, sphere]
algorithms: [{name: pso, population: 10}, {name: ga, population: 10}]
)");
  sandbox.succeed({"run", "study.yaml", "--shard", "0/2", "-o", "study.h5"});
  const Outcome outcome = report_of(
      sandbox, {"--format", "latex", "--figures", "out", "--html", "page.html", "--ioh", "ioh"});
  CHECK_SAYS(outcome.out, "(From unfinished study.)");
  CHECK_SAYS(outcome.out, "Failed & 2 & 2");
  CHECK_SAYS(outcome.err, "left out 4 runs with no value");
  CHECK_SAYS(sandbox.read("out/boxes.svg"), "unfinished study");
  CHECK_SAYS(sandbox.read("page.html"),
             "Warning: the study is unfinished, with 8 of 16 runs missing");
  CHECK(sandbox.rows("study.h5", "tests").at(0).at("p") == "1");
}

TEST_CASE("an algorithm does not win by the mean of the few runs that did not fail") {
  const Sandbox sandbox;
  run_study(sandbox, R"(
runs: 12
budget: {evaluations: 1000}
problems: [{name: expression, formula: "sqrt(x1 - 2.99) + x2^2", bounds: [-3, 3], dimension: 2}]
algorithms: [jso, cmaes]
)");
  const Rows summary = sandbox.rows("study.h5", "summary");
  const std::vector<double> failed = column_numbers(summary, "failed");
  const std::vector<double> means = column_numbers(summary, "mean");
  REQUIRE((failed[0] > failed[1] && means[0] < means[1]));
  CHECK(column_numbers(sandbox.rows("study.h5", "ranks"), "mean_rank") == std::vector{2.0, 1.0});
  CHECK(sandbox.rows("study.h5", "signed-rank").at(0).at("r_plus") == "1");
  CHECK_SAYS(report_of(sandbox, {"--table", "findings"}).out, "by cmaes; that of the best run");
  const std::string text = report_of(sandbox, {"--layout", "paper"}).out;
  CHECK_SAYS(text, "  " + format_number(means[0], 6));
  CHECK_SAYS(text, '*' + format_number(means[1], 6));
  CHECK_SAYS(text, "With fewer than 6 problems, no difference can be shown.");
}

TEST_CASE("long numbers along an axis get room") {
  const Sandbox sandbox;
  run_study(sandbox, R"(
runs: 2
budget: {evaluations: 10}
problems: [{name: expression, formula: "1e6", bounds: [[0, 1]]}, sphere]
)");
  report_of(sandbox, {"--figures", "out"});
  CHECK(occurrences(sandbox.read("out/boxes.gp"), "\"1e6\"") == 1);
  CHECK(occurrences(sandbox.read("out/boxes.gp"), "\"1050000\"") == 0);
}

TEST_CASE("a suite's instances are pooled and runs that met the target are equal") {
  const Sandbox sandbox;
  run_study(sandbox, R"(
runs: 2
dimension: 2
target: 1e-6
budget: {evaluations: 20000}
problems: [{name: bbob, functions: [1, 8], instances: 1-4}]
algorithms: [cmaes, jso]
)");
  const auto test = sandbox.rows("study.h5", "tests").at(0);
  CHECK(test.at("runs") == "8");
  CHECK(test.at("p") == "1");
  const std::string markdown =
      report_of(sandbox, {"--format", "markdown", "--figures", "out", "--ioh", "ioh"}).out;
  CHECK_SAYS(markdown, "final errors of 8 runs at D=2. An error of 1e-06 or less counts as 0.");
  CHECK_SAYS(markdown, "Expected running time");
  CHECK_SAYS(
      report_of(sandbox, {"--table", "findings"}).out,
      "reached on 2 of 2 problems. The expected running time to it is least for cmaes on 2.");
  CHECK(occurrences(sandbox.read("out/search-jso.csv"), "bbob f8,end of a run") == 2);
  const std::string json = sandbox.read("ioh/jso/IOHprofiler_f8_bbob-f8.json");
  CHECK_SAYS(json, "\"function_id\": 8");
  CHECK(occurrences(json, "\"instance\": 4") == 2);
}

TEST_CASE("one run of one algorithm has a report too") {
  const Sandbox sandbox;
  run_study(sandbox, "{budget: {evaluations: 300}, problems: [step, sphere], algorithms: [pso]}");
  CHECK_SAYS(report_of(sandbox, {"--figures", "out", "--panels", "1", "--format", "latex"}).out,
             "of 1 run at D=30");
  CHECK(figures_in(sandbox / "out") ==
        Words{"boxes-sphere", "boxes-step", "convergence-sphere", "convergence-step", "runtime"});
  CHECK(sandbox.rows("study.h5", "tests").empty());
  CHECK(parse_csv(report_of(sandbox, {"--format", "csv", "--layout", "paper"}).out).size() == 2);
  CHECK_SAYS(report_of(sandbox, {"--table", "findings"}).out, "On sphere the value is");
  CHECK_SAYS(sandbox.succeed({"list", "signed-rank"}).out, "(benchmark table)");
}

TEST_CASE("a report never runs the user's objective") {
  const Sandbox sandbox;
  sandbox.write_script("simulate", "echo x >> " + (sandbox / "calls").string() + "; echo 1");
  run_study(sandbox, R"(
budget: {evaluations: 4}
problems: [{name: command, run: [./simulate], bounds: [0, 1], dimension: 2}]
algorithms: [{name: pso, population: 4}]
)");
  const std::string calls = sandbox.read("calls");
  report_of(sandbox, {"--figures", "out"});
  CHECK(sandbox.read("calls") == calls);
  CHECK_SAYS(sandbox.read("out/search-pso.csv"), "end of a run");
}

TEST_CASE("every exported run starts at evaluation 1 even if that failed") {
  const Sandbox sandbox;
  run_study(sandbox, R"(
runs: 12
budget: {evaluations: 20}
problems: [{name: expression, label: edge, formula: 'sqrt(x1 - 0.95)', bounds: [[0, 1]]}]
algorithms: [{name: pso, population: 20}]
)",
            {"--set", GENERATE("keep=improvements", "keep=[]")});
  const std::size_t failed =
      rows_with(sandbox.rows("study.h5", "runs"), {{"failed_evaluations", "20"}}).size();
  REQUIRE((failed > 0 && failed < 12));
  report_of(sandbox, {"--ioh", "ioh"});
  const std::string data = sandbox.read("ioh/pso/data_f1_edge/IOHprofiler_f1_DIM1.dat");
  CHECK(occurrences(data, "evaluations raw_y\n1 ") == 12);
  CHECK(occurrences(data, "\n1 inf\n") > failed);
  CHECK(occurrences(data, "\n20 inf\n") == failed);
  boost::property_tree::ptree json;
  read_json(sandbox / "ioh/pso/IOHprofiler_f1_edge.json", json);
  CHECK(json.get_child("scenarios").front().second.get_child("runs").size() == 12);
}

TEST_CASE("the export for IOHanalyzer has each run's course and outcome") {
  const bool keeps_all = GENERATE(false, true);
  const Sandbox sandbox;
  run_study(sandbox, R"(
runs: 3
dimension: [2, 5]
budget: {evaluations: 1500}
problems: [sphere, schwefel226]
algorithms: [pso, {name: ga, label: 'my "ga"'}]
)",
            {"--set", keeps_all ? "keep=improvements" : "keep=[]"});
  CHECK(occurrences(report_of(sandbox, {"--ioh", "ioh"}).err, "keep: improvements") ==
        (keeps_all ? 0 : 1));

  boost::property_tree::ptree json;
  read_json(sandbox / "ioh/my-ga/IOHprofiler_f2_schwefel226.json", json);
  CHECK(json.get<std::string>("algorithm.name") == "my \"ga\"");
  CHECK(json.get<int>("function_id") == 2);
  REQUIRE(json.get_child("scenarios").size() == 2);
  const auto& scenario = json.get_child("scenarios").back().second;
  const std::vector<double> errors = column_numbers(
      rows_with(sandbox.rows("study.h5", "runs"), {{"problem", "schwefel226"}, {"dimension", "5"}}),
      "error");

  std::istringstream lines(sandbox.read("ioh/my-ga/" + scenario.get<std::string>("path")));
  std::vector<std::vector<std::pair<int, double>>> courses;
  for (std::string line; std::getline(lines, line);) {
    if (line == "evaluations raw_y") {
      courses.emplace_back();
    } else {
      courses.back().emplace_back(std::stoi(line), number_in(line.substr(line.find(' '))));
    }
  }
  REQUIRE(courses.size() == 3);
  for (std::size_t r = 0; const auto& [key, run] : scenario.get_child("runs")) {
    const auto& course = courses.at(r);
    CHECK(course.front().first == 1);
    CHECK(course.back() == std::pair(1500, errors.at(3 + r++)));
    CHECK(std::ranges::is_sorted(course));
    CHECK(std::ranges::is_sorted(course, std::greater(), &std::pair<int, double>::second));
    CHECK(run.get<double>("best.y") == course.back().second);
    CHECK(run.get_child("best.x").size() == 5);
  }
}

}  // namespace
}  // namespace memeplex
