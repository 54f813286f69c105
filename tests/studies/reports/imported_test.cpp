#include "stats/significance.h"
#include "studies/reports/reports.h"
#include "support/cec_data.h"

namespace memeplex {
namespace {

constexpr const char* kHosts = R"(
runs: 8
dimension: [2, 3]
budget: {evaluations: 600}
problems: [sphere, {name: bbob, functions: [1, 8]}]
)";

std::string hosting(const std::string& algorithms) {
  return std::string(kHosts) + "algorithms: [" + algorithms + "]\n";
}

Rows without_column(Rows rows, const std::string& column) {
  for (auto& row : rows) row.erase(column);
  return rows;
}

TEST_CASE("imported runs give the tables of the runs that they were exported from") {
  const Sandbox own;
  run_study(own, hosting("ga, pso, gwo"));
  const Sandbox sandbox;
  sandbox.write("runs.csv", own.csv("study.h5", "runs"));
  run_study(sandbox, hosting("{name: imported, label: ga, file: runs.csv}, pso, "
                             "{name: imported, algorithm: gwo, file: runs.csv}"));
  fs::remove(sandbox / "runs.csv");
  for (const char* table : {"summary", "tests", "ranks", "ranks-by-dimension", "signed-rank"}) {
    const Rows rows = sandbox.rows("study.h5", table);
    CHECK(without_column(rows, "imported") == own.rows("study.h5", table));
    for (const auto& row : rows)
      CHECK(row.at("imported") == (row.at("algorithm") == "pso" ? "no" : "yes"));
  }
  const Outcome report = report_of(
      sandbox, {"--format", "latex", "--figures", "out", "--html", "page.html", "--ioh", "ioh"});
  CHECK_SAYS(report.out, "ga$^\\dagger$ & pso & gwo$^\\dagger$");
  CHECK_SAYS(report.out, "imported results, not run here");
  CHECK_SAYS(report.err, "left out gwo");
  CHECK_SAYS(sandbox.read("out/boxes.csv"), "gwo†");
  CHECK_SAYS(sandbox.read("page.html"), "The results of ga and gwo are imported");
}

TEST_CASE("a paper's means take part in the summary and the ranks and Welch's test") {
  const Sandbox sandbox;
  // As a spreadsheet saves it where the comma marks decimals.
  sandbox.write(
      "paper.csv",
      "\xEF\xBB\xBF"
      "Function;D;Mean;Std\r\nF1;2;1,2500E+01;4,0000E+00\r\nF8;2;3,1250E-02;2,5000E-02\r\n"
      "F9;2;1,0000E+00;1,0000E+00\r\n");
  sandbox.write("study.yaml",
                hosting("pso, {name: imported, file: paper.csv, runs: 51, of: errors}"));
  const Outcome run = sandbox.succeed({"run", "study.yaml"});
  CHECK_SAYS(run.err, "paper.csv:4: the study does not have the problem \"F9\"");
  CHECK_SAYS(run.err, "paper has no result on 4 problems");
  const Rows summary =
      rows_with(sandbox.rows("study.h5", "summary"), {{"problem", "bbob f8"}, {"dimension", "2"}});
  CHECK(summary.at(1).at("mean") + ' ' + summary[1].at("runs") + summary[1].at("median") ==
        "0.03125 51");
  const auto test = rows_with(sandbox.rows("study.h5", "tests"), {{"problem", "bbob f8"}}).at(0);
  CHECK(test.at("test") == "Welch");
  CHECK(number_in(test.at("p")) ==
        Approx(welch_test({0.03125, 0.025, 51},
                          {number_in(summary[0].at("mean")), number_in(summary[0].at("std")), 8})));
  CHECK(sandbox.rows("study.h5", "tests").at(2).at("outcome") == "worse");
  CHECK(sandbox.rows("study.h5", "ranks").at(0).at("problems") == "2");
  CHECK(rows_with(sandbox.rows("study.h5", "runs"), {{"algorithm", "paper"}}).empty());
  CHECK_SAYS(report_of(sandbox, {"--format", "markdown", "--figures", "out"}).out,
             "the test is Welch's");
  CHECK_SAYS(report_of(sandbox, {"--table", "findings"}).out, "ranks leave out 4 problems");
  report_of(sandbox, {"--algorithms", "paper", "--format", "latex", "--figures", "alone"});
}

TEST_CASE("a rounded copy of a result ties with it") {
  const Sandbox sandbox;
  const bool as_runs = GENERATE(false, true);
  std::string table = as_runs ? "problem,best\n" : "problem,mean,std,runs\nflat,229.2844,0,30\n";
  for (int run = 0; as_runs && run < 30; ++run) table += "flat,229.2844\n";
  sandbox.write("theirs.csv", table);
  const auto outcome = [&](const std::string& value) {
    run_study(sandbox,
              "runs: 30\nbudget: {evaluations: 5}\nalgorithms: [pso, {name: imported, file: "
              "theirs.csv}]\n"
              "problems: [{name: expression, label: flat, bounds: [[0, 1]], formula: " +
                  value + "}]",
              {"--fresh"});
    return sandbox.rows("study.h5", "tests").at(0).at("outcome") + ' ' +
           sandbox.rows("study.h5", "ranks").at(1).at("mean_rank");
  };
  CHECK(outcome("229.284383") == "tie 1.5");
  CHECK(outcome("229.284283") == "worse 2");
  CHECK(outcome("229.284483") == "better 1");
}

TEST_CASE("each imported cell has its own precision") {
  const Sandbox sandbox;
  const bool as_runs = GENERATE(false, true);
  std::string table = as_runs ? "problem,best\nother,1.7249012\nflat,229.284383\n"
                              : "problem,mean,std,runs\nother,1.7249012,0,30\n";
  for (int run = 0; run < (as_runs ? 29 : 1); ++run)
    table += as_runs ? "flat,2.29E+02\n" : "flat,2.29E+02,0,30\n";
  sandbox.write("theirs.csv", table);
  run_study(sandbox, R"(
runs: 30
budget: {evaluations: 5}
algorithms: [pso, {name: imported, file: theirs.csv}]
problems: [{name: expression, label: flat, bounds: [[0, 1]], formula: 229.284383},
           {name: expression, label: other, bounds: [[0, 1]], formula: 1.7249012}]
)");
  CHECK(sandbox.rows("study.h5", "tests").at(0).at("outcome") == "tie");
  CHECK(sandbox.rows("study.h5", "ranks").at(1).at("mean_rank") == "1.5");
  CHECK_SAYS(report_of(sandbox, {"--table", "findings"}).out, "by theirs and pso");
  CHECK_SAYS(
      report_of(sandbox, {"--table", "summary", "--format", "markdown", "--statistics", "mean"})
          .out,
      "**229.284**");
}

TEST_CASE("an imported number that may be a thousand times larger needs its decimal mark") {
  const Sandbox sandbox;
  sandbox.write("a.csv",
                "function;dimension;mean;std;runs\nF1;2;5,791;2,452;30\nF8;2;1.2E-08;0;30\n");
  sandbox.write("study.yaml", hosting("pso, {name: imported, file: a.csv, of: errors}"));
  CHECK_SAYS(sandbox.memeplex({"run", "study.yaml"}).err, "a.csv:2: the comma in 5,791");
  run_study(sandbox, hosting("pso, {name: imported, file: a.csv, of: errors, decimal: comma}"));
  const Rows rows =
      rows_with(sandbox.rows("study.h5", "summary"), {{"algorithm", "a"}, {"runs", "30"}});
  CHECK(column_numbers(rows, "mean") == std::vector{5.791, 1.2e-8});
}

TEST_CASE("usual spellings are imported and all that is left out is named") {
  const Sandbox sandbox;
  const std::string deviation = GENERATE("Std. Dev.", "St.Dev", "Standard deviation");
  sandbox.write("a.csv",
                "Problem;Mean;" + deviation +
                    ";N;Time;Rank\nWelded Beam;1.73;0.1;30;1;1\nPressure_Vessel;6100;2;30;1;1\n"
                    "f01;1;3;30;1;1\nBBOB_F2;1;4;30;1;1\nF10;1;1;30;1;1\nTruss;1;1;30;1;1\n");
  sandbox.write("study.yaml", R"(
budget: {evaluations: 50}
problems: [welded-beam, pressure-vessel, {name: bbob, functions: 1-2, dimension: 2}]
algorithms: [pso, {name: imported, file: a.csv}]
)");
  const Outcome run = sandbox.succeed({"run", "study.yaml"});
  CHECK_SAYS(run.err, "the problems \"F10\" and \"Truss\"");
  CHECK_SAYS(run.err, "no use is made of the columns \"Time\" and \"Rank\"");
  CHECK(column_numbers(rows_with(sandbox.rows("study.h5", "summary"), {{"runs", "30"}}), "std") ==
        std::vector{0.1, 2.0, 3.0, 4.0});
}

TEST_CASE("gaps in an import leave the signed-rank tests of others whole") {
  const Sandbox sandbox;
  sandbox.write("a.csv", "problem,dimension,error\nsphere,2,5\nsphere,3,1\n");
  run_study(sandbox, hosting("pso, ga, {name: imported, file: a.csv}"));
  const Rows tests = sandbox.rows("study.h5", "signed-rank");
  CHECK(column_numbers(tests, "problems") == std::vector{6.0, 2.0});
  const Outcome pair =
      report_of(sandbox, {"--table", "signed-rank", "--format", "csv", "--algorithms", "pso,ga"});
  CHECK(tests[0].at("p") == parse_csv(pair.out).at(0).at("p"));
  CHECK_SAYS(report_of(sandbox, {"--table", "signed-rank", "--format", "markdown"}).out,
             "that both have");
}

TEST_CASE("an imported file may be mended or dropped without losing any work") {
  const Sandbox sandbox;
  sandbox.write("a.csv", "problem,dimension,error\nsphere,2,5\nsphere,2,7\nsphere,3,1\n");
  run_study(sandbox, hosting("pso, {name: imported, file: a.csv}"));
  sandbox.write("a.csv", "problem,dimension,error\nsphere,2,4\n");
  CHECK_SAYS(sandbox.succeed({"run", "study.yaml"}).err, "1 run to do on 1 rank; 48 saved earlier");
  CHECK(column_numbers(rows_with(sandbox.rows("study.h5", "runs"), {{"algorithm", "a"}}), "best") ==
        std::vector{4.0});
  CHECK_SAYS(sandbox.succeed({"run", "study.yaml", "--set", "algorithms=[pso]"}).err,
             "nothing new");
  CHECK(sandbox.rows("study.h5", "runs").size() == 48);
}

TEST_CASE("imported runs that stopped at the target have a running time") {
  const Sandbox sandbox;
  sandbox.write(
      "a.csv",
      "problem,dimension,error,evaluations\nsphere,2,0,100\nsphere,2,0,200\nsphere,2,3,900\n");
  run_study(sandbox, hosting("{name: imported, file: a.csv}, pso"), {"--set", "target=1e-8"});
  CHECK(column_numbers(rows_with(sandbox.rows("study.h5", "ert"), {{"algorithm", "a"}}), "ert") ==
        std::vector{600.0});
  CHECK_SAYS(report_of(sandbox, {"--table", "findings"}).out, "Runs of a exceed");
}

TEST_CASE("a bad imported file is refused with the place and the mend") {
  const Sandbox sandbox;
  write_cec_data(sandbox / "data", 10);
  const auto why = [&](const std::string& table, const std::string& options = "") {
    sandbox.write("a.csv", table);
    sandbox.write(
        "study.yaml",
        "budget: {evaluations: 10}\ndimension: 10\nproblems: [{name: sphere, dimension: [2, 3]}, "
        "{name: cec2017, data: data, functions: 5}, {name: cec2022, data: data, functions: 5}]\n"
        "algorithms: [pso, {name: imported, file: a.csv" +
            options + "}]\n");
    return sandbox.memeplex({"run", "study.yaml", "--check"}).err;
  };
  CHECK_SAYS(why("name,value\nsphere,1\n"), "needs the column problem");
  CHECK_SAYS(why("problem,error\nackley,1\n"), "such as \"sphere\" with dimension 2");
  CHECK_SAYS(why("problem,error\nsphere,1\n"),
             "a.csv:2: the study has sphere in several dimensions");
  CHECK_SAYS(why("problem,error\nf5,1\n"), "f5 may be cec2017 f5 or cec2022 f5");
  CHECK(why("problem,error\nf5,1\n", ", suite: cec2022").find("error:") == std::string::npos);
  CHECK_SAYS(why("problem,best\ncec2017 f5,2.5\n"), "if these are errors, call the column error");
  CHECK_SAYS(why("problem,error\ncec2017 f5,1\ncec2017 f5,low\n"), "a.csv:3: error is \"low\"");
  CHECK_SAYS(why("problem,run,error\ncec2017 f5,1,2\ncec2017 f5,1,3\n"),
             "a.csv:3: repeats the run of line 2");
  CHECK_SAYS(why("problem,mean,std\ncec2017 f5,2,1\n"), "needs \"runs\"");
  CHECK_SAYS(why("problem,mean,std,runs\ncec2017 f5,502,1,51\n"), "may be errors or values");
  CHECK_SAYS(why("problem,error\ncec2017 f5,1\n", ", label: pso"), "also called \"pso\"");
  CHECK_SAYS(why("algorithm,problem,error\nA,cec2017 f5,1\nB,cec2017 f5,1\n", ", label: C"),
             "has no algorithm \"C\"");
}

}  // namespace
}  // namespace memeplex
