#include "simd/processor.h"
#include "store/saved_work.h"
#include "studies/regression/record.h"
#include "support/field.h"

namespace memeplex {
namespace {

constexpr const char* kAutoStudy =
    "{study: regression, data: {files: wells, target: POR, inputs: [GR, RHOB, NPHI, BANDWIDTH]}}";

// A pooled score of the held-out rows.
double pooled(const Sandbox& study, const std::string& model, const char* score = "rmse") {
  for (const auto& row : study.rows("study.h5", "scores")) {
    if (row.at("model") == model && row.at("subset") == "test" && row.at("well").empty())
      return number_in(row.at(score));
  }
  return NAN;
}

TEST_CASE("auto is the default and beats the baselines with a band that holds") {
  const FieldFolder study(kAutoStudy);
  CHECK(occurrences(study.succeed({"run", "study.yaml"}).err, "warning") == 0);
  CHECK(pooled(study, "auto") < 0.95 * pooled(study, "ridge"));
  double rows = 0;
  double covered = 0;
  for (const auto& row : study.rows("study.h5", "predictions")) {
    CHECK(row.at("p10").empty() == (row.at("model") != "auto"));
    if (row.at("model") != "auto") continue;
    rows += 1;
    covered += number_in(row.at("p10")) <= number_in(row.at("measured")) &&
                       number_in(row.at("measured")) <= number_in(row.at("p90"))
                   ? 1
                   : 0;
  }
  CHECK(covered / rows == Approx(0.8).margin(0.05));
  CHECK(pooled(study, "auto", "coverage") == covered / rows);
  const Rows importance = study.rows("study.h5", "importance");
  REQUIRE(importance.size() == 4);
  CHECK(importance[3].at("input") == "BANDWIDTH");
  CHECK(number_in(importance[0].at("importance")) > 1);
}

TEST_CASE("auto gives the same bits on any ranks and vectors and never sees a held-out well") {
  FieldFolder study(kAutoStudy);
  const Words run = {"run", "study.yaml", "--fresh", "--set",
                     "validation={name: wells, test: SYNTH-1}"};
  study.succeed(run);
  const std::string expected = study.csv("study.h5", "predictions");
  study.succeed(run + Words{"--ranks-per-run", "2", "--checkpoint-every", "0.01"}, 2);
  CHECK((study.csv("study.h5", "predictions") == expected));
  for (const VectorTarget& target : vector_targets()) {
    if (!target.fused) continue;
    study.execute(Words{"env", "MEMEPLEX_VECTORS=" + target.name} + memeplex_on(0) + run);
    CHECK((study.csv("study.h5", "predictions") == expected));
  }
  const Results before = load_results(study / "study.h5");
  for (const char* name : {"POR", "DEN"}) std::ranges::reverse(curve_of(study.field[0], name));
  study.save("wells", study.field[0]);
  CHECK_SAYS(study.succeed(run).err, "the curves of SYNTH-1 disagree");
  const Results after = load_results(study / "study.h5");
  for (const FieldPlace field : std::vector<FieldPlace>{
           &RegressionRun::model_arrays, &RegressionRun::interval, &RegressionRun::inner_rmse})
    CHECK(std::ranges::equal(before.records(before.manifest().series[0])[0].numbers(field.index),
                             after.records(after.manifest().series[0])[0].numbers(field.index)));
}

TEST_CASE("networks read no context across a gap and predict alike in any direction and unit") {
  const FieldFolder study(kAutoStudy);
  study.succeed({"run", "study.yaml", "--set", "validation=random", "--set",
                 "models={name: auto, mix: networks}"});
  const auto part = [](Sheet& well) {
    for (double& depth : std::span(curve_of(well, "DEPT")).subspan(100)) depth += 1;
  };
  study.write("coarse.csv", "Depth (m),GR,RHOB,NPHI,BANDWIDTH\n1,50,2.3,0.2,25\n3,50,2.3,0.2,25\n");
  CHECK_SAYS(study.succeed({"predict", "study.h5", "coarse.csv", "-o", "out"}).err,
             "its samples lie too far apart");
  Sheet plain = study.predict(part);
  Sheet changed = study.predict([&](Sheet& well) {
    part(well);
    curve_of(well, "NPHI")[100] += 0.1;
    find_named(well.curves, "DEPT")->unit = "ft";
    for (double& depth : curve_of(well, "DEPT")) depth /= 0.3048;
    for (Curve& curve : well.curves) std::ranges::reverse(curve.values);
  });
  for (std::size_t row = 0; row < 320; ++row) {
    const double predicted = curve_of(plain, "POR_PRED")[row];
    CHECK(std::isnan(predicted) == std::isnan(curve_of(plain, "POR_P10")[row]));
    if (std::isnan(predicted)) continue;
    CAPTURE(row);
    CHECK((std::abs(predicted - curve_of(changed, "POR_PRED")[319 - row]) > 2e-5) ==
          (row >= 100 && row <= 108));
    CHECK(std::clamp(predicted, curve_of(plain, "POR_P10")[row], curve_of(plain, "POR_P90")[row]) ==
          predicted);
  }
}

TEST_CASE("auto follows a trend a little beyond its training range and survives a spike") {
  const Sandbox study;
  study.write("t.csv", "x,y\n1e9,150\n" + rows_of(200, [](double i) {
                         const double x = std::fmod(37 * i, 101);
                         return fmt::format("{},{}", x, 50 + 2 * x);
                       }));
  study.write("study.yaml", "{study: regression, data: {files: t.csv, target: y}}");
  study.write("new.csv", "x\n50\n-20\n-1000\n");
  study.succeed({"run", "study.yaml"});
  study.succeed({"predict", "study.h5", "new.csv", "-o", "out"});
  const Rows rows = parse_csv(study.read("out/new.csv"));
  CHECK(number_in(rows.at(0).at("y_PRED")) == Approx(150).margin(3));
  CHECK(number_in(rows.at(1).at("y_PRED")) == Approx(10).margin(10));
  CHECK(rows.at(2).at("y_PRED") + rows.at(2).at("y_FLAG") == "01");
}

TEST_CASE("a second well with three plugs does not spoil auto") {
  const Sandbox study;
  study.write("t.csv", "well,x,y\n" + rows_of(203, [](double i) {
                         const double x = std::fmod(37 * i, 101);
                         return fmt::format("{},{},{}", i < 200 ? "A" : "B", x,
                                            x * x / 100 + std::fmod(i, 3));
                       }));
  study.write(
      "study.yaml",
      "{study: regression, data: {files: t.csv, target: y}, validation: {name: wells, test: B}}");
  study.write("new.csv", "x\n10\n50\n90\n");
  study.succeed({"run", "study.yaml"});
  study.succeed({"predict", "study.h5", "new.csv", "-o", "out"});
  for (const auto& row : parse_csv(study.read("out/new.csv")))
    CHECK(number_in(row.at("y_PRED")) ==
          Approx(1 + std::pow(number_in(row.at("x")), 2) / 100).margin(1));
}

TEST_CASE("where the logs tell nothing auto gives the mean and says so") {
  const FieldFolder study(kAutoStudy);
  const std::string said = study
                               .succeed({"run", "study.yaml", "--set", "data.target=PHASE_INST",
                                         "--set", "validation=random"})
                               .err;
  CHECK_SAYS(said, "the logs do not predict PHASE_INST");
  CHECK(pooled(study, "auto") == Approx(pooled(study, "mean")));
  CHECK_SAYS(study.succeed({"predict", "study.h5", "wells/SYNTH-7.las", "-o", "out"}).err,
             "do not predict");
}

TEST_CASE("the band holds the zeros of a target that is mostly zero") {
  const Sandbox study;
  study.write("t.csv", "x,y\n" + rows_of(300, [](double i) {
                         return fmt::format("{},{}", std::fmod(37 * i, 11),
                                            std::fmod(i, 5) == 0 ? 1 + std::fmod(i, 7) / 3 : 0);
                       }));
  study.write("study.yaml", "{study: regression, data: {files: t.csv, target: y}}");
  study.succeed({"run", "study.yaml"});
  CHECK(pooled(study, "auto", "coverage") >= 0.8);
}

TEST_CASE("auto holds up in the public wells") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  // The bounds are LightGBM's blind errors, or 2% above the better of ridge and the mean.
  for (const auto& [name, bound] :
       {std::pair("costa", 4.66), {"capelle", 3.83 * 1.02}, {"kuqa", 0.685 * 1.02}}) {
    const Sandbox study;
    fs::create_directory_symlink(*data / name, study / name);
    fs::copy(fmt::format("{}/experiments/public/{}.yaml", MEMEPLEX_SOURCE, name),
             study / "study.yaml");
    const std::string said =
        study.succeed({"run", "study.yaml", "--set", "validation={name: blind, folds: 5}"}, 2).err;
    CHECK(pooled(study, "auto") < bound);
    if (name == std::string("costa"))
      CHECK_SAYS(said, "HW-3 disagree with those of the other wells, and its RHOB");
  }
}

}  // namespace
}  // namespace memeplex
