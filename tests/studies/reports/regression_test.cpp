#include <numeric>

#include "studies/reports/reports.h"
#include "support/field.h"

namespace memeplex {
namespace {

TEST_CASE("a regression's tables and figures show its held-out rows") {
  const Sandbox sandbox;
  run_study(sandbox, R"(
study: regression
data: {example: true, target: POR, inputs: [GR, RHOB, NPHI, DT]}
select: {method: grey, keep: 3}
validation: random
repeats: 8
models: [{name: pso-bp, epochs: 10, budget: {iterations: 5}}]
)");
  const Outcome outcome = report_of(sandbox, {"--figures", "out", "--format", "markdown"});
  CHECK(figures_in(sandbox / "out") == Words{"crossplot-random", "distributions", "errors-random",
                                             "grades", "log-SYNTH-1", "log-SYNTH-2", "log-SYNTH-3",
                                             "log-SYNTH-4", "log-SYNTH-5", "log-SYNTH-6",
                                             "samples-random", "tracks-random", "training"});
  CHECK_SAYS(outcome.out, "(From synthetic data.)");
  CHECK_SAYS(sandbox.read("out/errors-random.svg"), "synthetic data");

  const Rows wide = parse_csv(report_of(sandbox, {"--format", "csv", "--layout", "paper"}).out);
  CHECK(wide.at(0).at("Test RMSE") == sandbox.rows("study.h5", "summary").at(0).at("rmse"));

  const auto drawn = [&](const std::string& figure, const Rows::value_type& wanted) {
    return rows_with(parse_csv(sandbox.read("out/" + figure + ".csv")), wanted);
  };
  const Rows held_out =
      rows_with(sandbox.rows("study.h5", "predictions"), {{"model", "pso-bp"}, {"repeat", "1"}});
  const Rows dots = drawn("crossplot-random", {{"panel", "pso-bp"}, {"series", "test"}});
  CHECK(column_numbers(dots, "x") == column_numbers(held_out, "measured"));
  CHECK(column_numbers(dots, "y") == column_numbers(held_out, "predicted"));
  const std::vector<double> shares =
      column_numbers(drawn("errors-random", {{"panel", "mean"}, {"series", "rows"}}), "high");
  CHECK(std::reduce(shares.begin(), shares.end()) == Approx(100));
  CHECK(drawn("grades", {{"series", "used"}}).size() == 3);
  CHECK(column_numbers(drawn("tracks-random", {{"series", "measured"}}), "y") ==
        column_numbers(held_out, "depth"));

  const Rows density =
      drawn("distributions", {{"panel", "RHOB"}, {"series", "rows"}, {"y", "100"}});
  CHECK(density.at(0).at("x") ==
        rows_with(sandbox.rows("study.h5", "logs"), {{"curve", "RHOB"}}).at(0).at("max"));

  const std::string tracks = sandbox.read("out/tracks-random.gp");
  std::istringstream range(tracks.substr(tracks.find("set yrange [") + 12));
  double bottom = 0, top = 0;
  char colon = 0;
  range >> bottom >> colon >> top;
  CHECK(top < number_in(held_out.at(0).at("depth")));
  CHECK(bottom > number_in(held_out.at(0).at("depth")));
  CHECK_SAYS(sandbox.memeplex({"report", "study.h5", "--ioh", "ioh"}).err,
             "this is a regression study");
}

TEST_CASE("depth tracks show the control's band from P10 to P90 if it has one") {
  const Sandbox sandbox;
  run_study(sandbox, R"(
study: regression
data: {example: true, target: POR, inputs: [GR, RHOB]}
validation: {name: wells, test: [SYNTH-2]}
models: [auto]
)");
  const auto band_of = [&](const std::string& model) {
    report_of(sandbox, {"--figures", model, "--control", model});
    return rows_with(parse_csv(sandbox.read(model + "/tracks-wells.csv")),
                     {{"series", "P10 to P90"}});
  };
  const Rows band = band_of("auto");
  const Rows held_out = rows_with(sandbox.rows("study.h5", "predictions"), {{"model", "auto"}});
  REQUIRE(held_out.size() > 100);
  CHECK(column_numbers(band, "low") == column_numbers(held_out, "p10"));
  CHECK(column_numbers(band, "high") == column_numbers(held_out, "p90"));
  CHECK(band_of("ridge").empty());

  CHECK(column_numbers(parse_csv(sandbox.read("auto/importance.csv")), "high") ==
        column_numbers(sandbox.rows("study.h5", "importance"), "importance"));
  const std::string findings = report_of(sandbox, {"--table", "findings"}).out;
  const double coverage = number_in(sandbox.rows("study.h5", "summary").at(0).at("coverage"));
  CHECK_SAYS(findings, fmt::format("holds {:.0f}%.", 100 * coverage));
  CHECK_SAYS(findings, "for " + sandbox.rows("study.h5", "importance").at(0).at("input"));
}

TEST_CASE("each well has a row of scores and a row of checks") {
  const FieldFolder folder(R"(
study: regression
data: {files: wells, target: POR, inputs: [GR, RHOB, NPHI, RT]}
models: [ridge]
)");
  Sheet faulty = folder.field[2];
  for (double& value : curve_of(faulty, "NPHI")) value += 0.3;
  folder.save("wells", faulty);
  folder.succeed({"run", "study.yaml"});
  const auto third_well = [&](const char* table) {
    const Words options = {"--table", table, "--format", "csv", "--layout", "paper"};
    return rows_with(parse_csv(report_of(folder, options).out), {{"Well", "SYNTH-3"}}).at(0);
  };
  const auto stored = [&](const char* table, const char* column, const char* value) {
    return rows_with(folder.rows("study.h5", table), {{"well", "SYNTH-3"}, {column, value}}).at(0);
  };
  CHECK(third_well("wells").at("density") == stored("scores", "model", "density").at("rmse"));
  CHECK(third_well("well-check").at("GR") == stored("well-check", "curve", "GR").at("misfit"));
  CHECK_SAYS(third_well("well-check").at("At fault"), "NPHI (+0.");

  report_of(folder, {"--figures", "out"});
  const std::vector<double> resistivities =
      column_numbers(rows_with(parse_csv(folder.read("out/distributions.csv")),
                               {{"panel", "RT"}, {"series", "normal distribution"}}),
                     "x");
  CHECK(resistivities.at(40) == Approx(std::sqrt(resistivities.front() * resistivities.back())));
}

TEST_CASE("the findings claim no more than the data show") {
  const Sandbox sandbox;
  run_study(sandbox, R"(
study: regression
data: {example: true, target: PHASE_INST, inputs: [GR, RHOB]}
validation: {name: random, label: split}
repeats: 5
models: [ridge]
)");
  const std::string findings = report_of(sandbox, {"--table", "findings"}).out;
  CHECK_SAYS(findings, "no model predicts PHASE_INST clearly better than its mean");
  CHECK_SAYS(findings, "Over 7 wells, ridge cannot be told from any other model");
  CHECK_SAYS(findings, "A random split tends to flatter");
}

TEST_CASE("the fracture paper's grid of shapes and its subsets are laid out") {
  const Sandbox sandbox;
  run_study(sandbox, R"(
study: regression
data: {example: true, target: FVDC, inputs: [GR, RHOB, CALI]}
select: {method: wrapper}
validation: random
models: [{name: melm, layers: [2, 3], units: [4, 6]}]
)");
  const auto laid_out = [&](const char* table) {
    return parse_csv(
        report_of(sandbox, {"--table", table, "--format", "csv", "--layout", "paper"}).out);
  };
  const Rows grid = laid_out("shapes");
  REQUIRE(grid.size() == 2);
  CHECK(grid[1].at("5") == rows_with(sandbox.rows("study.h5", "shapes"),
                                     {{"validation", "final"}, {"layers", "3"}, {"units", "5"}})
                               .at(0)
                               .at("rmse"));
  CHECK(column_numbers(laid_out("subsets"), "Size") == std::vector{1.0, 2.0, 3.0});
}

}  // namespace
}  // namespace memeplex
