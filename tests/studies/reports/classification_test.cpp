#include "studies/reports/reports.h"

namespace memeplex {
namespace {

TEST_CASE("a classification's tables and figures show its searches and its classes") {
  const Sandbox sandbox;
  run_study(sandbox, R"(
study: classification
data: {example: true, target: OIL, inputs: [AMP_RMS, AMP_MAX, ARC_LEN, FREQ_INST, IMPEDANCE]}
runs: 5
reducts: [exact, bpso]
validation: random
models: [svm]
)");
  const Outcome outcome = report_of(sandbox, {"--figures", "out", "--format", "markdown"});
  CHECK(figures_in(sandbox / "out") == Words{"confusion-random", "log-SYNTH-1", "log-SYNTH-2",
                                             "log-SYNTH-3", "log-SYNTH-4", "log-SYNTH-5",
                                             "log-SYNTH-6", "progress"});
  CHECK_SAYS(outcome.out, "Success (%)");

  const Rows confusion = rows_with(sandbox.rows("study.h5", "confusion"), {{"model", "svm"}});
  const std::vector<double> counts = column_numbers(confusion, "rows");
  const auto cell =
      rows_with(parse_csv(sandbox.read("out/confusion-random.csv")), {{"panel", "svm"}}).at(0);
  CHECK(cell.at("y") == confusion.at(0).at("measured"));
  CHECK(number_in(cell.at("value")) == counts[0] / (counts[0] + counts[1]));
  const Rows matrix = parse_csv(
      report_of(sandbox, {"--table", "confusion", "--format", "csv", "--layout", "paper"}).out);
  CHECK(matrix.at(0).at(confusion.at(1).at("predicted")) == confusion.at(1).at("rows"));

  const double oil_right = counts[3] / (counts[2] + counts[3]);
  CHECK_SAYS(
      report_of(sandbox, {"--table", "findings"}).out,
      fmt::format("svm does worst on class {}", oil_right < number_in(cell.at("value")) ? 1 : 0));
  CHECK(sandbox.rows("study.h5", "wells").at(0).at("accuracy") ==
        rows_with(sandbox.rows("study.h5", "scores"), {{"well", "SYNTH-1"}}).at(0).at("accuracy"));

  const Rows course =
      rows_with(parse_csv(sandbox.read("out/progress.csv")), {{"panel", "size of the best set"}});
  CHECK(course.back().at("y") == sandbox.rows("study.h5", "comparison").at(1).at("mean_size"));
}

TEST_CASE("a search for reducts alone has a report") {
  const Sandbox sandbox;
  sandbox.succeed({"run", MEMEPLEX_SOURCE "/experiments/reducts-five-rows.yaml", "-o", "study.h5"});
  report_of(sandbox, {"--html", "page.html"});
  CHECK_SAYS(sandbox.read("page.html"), "2 of the 4 attributes keep their full dependency");
  CHECK_SAYS(sandbox.read("page.html"), "proven least, and 2 reducts of it were found");
}

}  // namespace
}  // namespace memeplex
