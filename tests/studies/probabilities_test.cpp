#include <cmath>

#include "stats/calibration.h"
#include "studies/reports/reports.h"

namespace memeplex {
namespace {

TEST_CASE("log loss and calibration error agree with a reckoning by hand") {
  Calibration calibration;
  CHECK(std::isnan(calibration.error()));
  calibration.add(0.9, 0.9, true);
  calibration.add(0, 1, false);
  calibration.add(0.55, 0.55, true);
  CHECK(std::abs(calibration.log_loss() + std::log(0.9 * 1e-4 * 0.55) / 3) < 1e-12);
  CHECK(std::abs(calibration.error() - (0.9 + 0.45) / 3) < 1e-12);
}

TEST_CASE("the training shares are stored and scored and predicted as probabilities") {
  const Sandbox sandbox;
  // A quarter of well A is sand, and three quarters of well B.
  std::string table = "WELL,DEPTH,GR,ROCK\n";
  for (int row = 0; row < 80; ++row) {
    const bool is_sand = (row % 4 == 0) == (row < 40);
    table += fmt::format("{},{},{},{}\n", row < 40 ? "A" : "B", 1000 + row % 40,
                         (is_sand ? 30 : 90) + row % 7, is_sand ? "sand" : "shale");
  }
  sandbox.write("w.csv", table);
  run_study(sandbox,
            "{study: classification, data: {files: w.csv, target: ROCK}, reducts: [], "
            "models: [{name: svm, cost: 1, gamma: 1}]}");

  const Rows predictions = sandbox.rows("study.h5", "predictions");
  const auto in_a = rows_with(predictions, {{"model", "majority"}, {"well", "A"}}).at(0);
  CHECK(in_a.at("probability_sand") == "0.75");
  CHECK(in_a.at("probability_shale") == "0.25");
  CHECK(rows_with(predictions, {{"model", "svm"}}).at(0).at("probability_sand").empty());

  const Rows summary = sandbox.rows("study.h5", "summary");
  CHECK(summary.at(0).at("log_loss").empty());
  CHECK(std::abs(number_in(summary.at(1).at("log_loss")) + 0.25 * std::log(0.75) +
                 0.75 * std::log(0.25)) < 1e-12);
  CHECK(summary.at(1).at("calibration_error") == "0.5");
  CHECK(rows_with(sandbox.rows("study.h5", "scores"), {{"model", "majority"}, {"well", "B"}})
            .at(0)
            .at("calibration_error") == "0.5");
  const Rows bins = sandbox.rows("study.h5", "reliability");
  REQUIRE(bins.size() == 1);
  CHECK(bins[0].at("probability") + ' ' + bins[0].at("accuracy") == "0.75 0.25");

  sandbox.succeed({"predict", "study.h5", "w.csv", "-o", "out", "--model", "majority"});
  CHECK(parse_csv(sandbox.read("out/w.csv")).at(0).at("ROCK_PROB_sand") == "0.5");
}

}  // namespace
}  // namespace memeplex
