#include "simd/processor.h"
#include "store/saved_work.h"
#include "studies/regression/record.h"
#include "support/field.h"

namespace memeplex {
namespace {

struct FieldStudy : FieldFolder {
  explicit FieldStudy(const std::string& more = "")
      : FieldFolder(
            "{study: regression, data: {files: wells, target: POR, inputs: [GR, RHOB, NPHI, RT, "
            "Depth]},"
            " models: [{name: isfla-bp, epochs: 30, budget: {evaluations: 1500}}, {name: bp, "
            "hidden: [3, 2], epochs: 10}], " +
            more + "}") {}
};

TEST_CASE("changing held-out rows changes no fitted model") {
  const std::string validation =
      GENERATE(as<std::string>(), "blind", "random", "{name: wells, test: SYNTH-1}");
  FieldStudy study("select: {method: grey, keep: 3}, validation: " + validation);
  study.succeed({"run", "study.yaml", "-o", "before.h5"});
  for (const auto& row : study.rows("before.h5", "predictions")) {
    if (row.at("model") != "mean" || row.at("fold") != "1") continue;
    Sheet& well = study.field.at(row.at("well").back() - '1');
    const std::size_t place = std::ranges::find(well.curves[0].values, number_in(row.at("depth"))) -
                              well.curves[0].values.begin();
    for (const char* name : {"POR", "GR", "RLLD"}) curve_of(well, name).at(place) *= 2;
    curve_of(well, "DEN").at(place) -= 1;
  }
  for (const Sheet& well : study.field) study.save("wells", well);
  study.succeed({"run", "study.yaml", "-o", "after.h5"});

  check_same_fits(study / "before.h5", study / "after.h5", 0, 5,
                  {&FitRun::training, &FitRun::inputs, &RegressionRun::input_ranges,
                   &RegressionRun::target_range, &RegressionRun::weights, &RegressionRun::grades});
}

TEST_CASE("a wrapper runs once for each fold and never sees its held-out rows") {
  FieldStudy study(
      "select: {method: wrapper, epochs: 3, iterations: 1}, validation: {name: random, validation: "
      "0.1, blind: SYNTH-1}");
  const auto run = [&](const Words& more, int ranks = 0) {
    study.succeed(Words{"run", "study.yaml", "--fresh", "--set",
                        "models=[{name: melm-ga, budget: {iterations: 2}}, mlp-pso, elm]"} +
                      more,
                  ranks);
  };
  const auto tables = [&] {
    return study.csv("study.h5", "subsets") + study.csv("study.h5", "shapes") +
           study.csv("study.h5", "scores");
  };
  run({});
  const std::string expected = tables();
  const Rows subsets = study.rows("study.h5", "subsets");
  CHECK(subsets.size() == 2 * 5);
  for (const char* team : {"1", "3"}) {
    run({"--ranks-per-run", team}, 3);
    CHECK((tables() == expected));
  }
  for (const char* shard : {"0", "1", "2"})
    run({"--shard", std::string(shard) + "/3", "-o", shard});
  study.succeed({"merge", "0", "1", "2", "-o", "study.h5", "--fresh"});
  CHECK((tables() == expected));
  study.succeed({"predict", "study.h5", "wells/SYNTH-7.las", "-o", "out"});

  for (double& value : curve_of(study.field[0], "GR")) value *= 3;
  study.save("wells", study.field[0]);
  run({});
  const Rows after = study.rows("study.h5", "subsets");
  CHECK((Rows(after.begin(), after.begin() + 5) == Rows(subsets.begin(), subsets.begin() + 5)));
  CHECK((after != subsets));
}

TEST_CASE("each network's last training error is that of its stored model") {
  const FieldStudy study("validation: random");
  study.succeed(
      {"run", "study.yaml", "--set", "models=[melm-pso, {name: mlp-ga, epochs: 0}, mlp-sfla, bp]"});
  std::map<std::string, double> last;
  for (const auto& row : study.rows("study.h5", "training"))
    last[row.at("model") + row.at("validation")] = number_in(row.at("rmse"));
  REQUIRE(last.size() == 8);
  for (const auto& row : study.rows("study.h5", "scores")) {
    const auto found = last.find(row.at("model") + row.at("validation"));
    if (row.at("subset") != "train" || found == last.end()) continue;
    // Holding predictions within the target's range can only help.
    CHECK(number_in(row.at("rmse")) < 1.001 * found->second);
    CHECK(number_in(row.at("rmse")) > 0.95 * found->second);
  }
}

TEST_CASE("the statistics of the logs are in their own units") {
  const Sandbox sandbox;
  sandbox.write("t.csv", "well,RT,y\n" + rows_of(12, [](double i) {
                           return fmt::format("{},{},{}", i < 3 ? "A" : "B", 1 + 2 * i, i);
                         }));
  sandbox.write("t.yaml", "{study: regression, data: {files: t.csv, target: y}, models: mean}");
  sandbox.succeed({"run", "t.yaml"});
  const auto row = sandbox.rows("t.h5", "logs").at(2);
  CHECK(row.at("well") + row.at("curve") + row.at("rows") == "ART3");
  for (const auto& [column, value] : {std::pair("min", 1), {"max", 5}, {"mean", 3}, {"std", 2}})
    CHECK(number_in(row.at(column)) == Approx(value));
}

TEST_CASE("scores are those of the predictions") {
  const FieldStudy study;
  study.succeed({"run", "study.yaml"});
  std::map<std::string, std::vector<std::pair<double, double>>> pairs;
  for (const auto& row : study.rows("study.h5", "predictions")) {
    for (const std::string& well : {std::string(), row.at("well")}) {
      pairs[row.at("model") + well].emplace_back(number_in(row.at("measured")),
                                                 number_in(row.at("predicted")));
    }
  }
  std::map<std::string, double> pooled;
  for (const auto& row : study.rows("study.h5", "scores")) {
    if (row.at("subset") != "test") continue;
    const auto& rows = pairs.at(row.at("model") + row.at("well"));
    const auto count = static_cast<double>(rows.size());
    double mean = 0;
    double squares = 0;
    double spread = 0;
    for (const auto& pair : rows) mean += pair.first / count;
    for (const auto& pair : rows)
      squares += std::pow(pair.first - pair.second, 2), spread += std::pow(pair.first - mean, 2);
    CHECK(number_in(row.at("rmse")) == Approx(std::sqrt(squares / count)));
    CHECK(number_in(row.at("r2")) == Approx(1 - squares / spread));
    CHECK(row.at("data") == "synthetic");
    if (row.at("well").empty()) pooled[row.at("model")] = number_in(row.at("rmse"));
  }
  CHECK(pooled.size() == 5);
  CHECK(pooled["isfla-bp"] < pooled["mean"] / 3);
}

TEST_CASE("regression tables do not depend on ranks or vectors or shards or being extended") {
  // Small fits, since the inner validation makes many, and a team meets at each of their steps.
  const FieldFolder study(
      "{study: regression, data: {files: wells, target: POR, inputs: [GR, RHOB, NPHI, RT, Depth]},"
      " validation: [blind, random], repeats: 2, models: [{name: isfla-bp, epochs: 4, memeplexes: "
      "3,"
      " frogs: 4, steps: 2, budget: {iterations: 2}}, {name: bp, hidden: [3, 2], epochs: 4}]}");
  const auto tables = [&](const std::string& file) {
    return study.csv(file, "scores") + study.csv(file, "predictions") + study.csv(file, "training");
  };
  study.succeed({"run", "study.yaml"});
  const std::string expected = tables("study.h5");
  for (const char* team : {"1", "3"}) {
    study.succeed(
        {"run", "study.yaml", "--fresh", "--ranks-per-run", team, "--checkpoint-every", "0.001"},
        3);
    CHECK((tables("study.h5") == expected));
  }
  for (const VectorTarget& target : vector_targets()) {
    study.execute(Words{"env", "MEMEPLEX_VECTORS=" + target.name} + memeplex_on(0) +
                  Words{"run", "study.yaml", "--fresh"});
    if (target.fused) CHECK((tables("study.h5") == expected));
  }
  for (const char* shard : {"0", "1"})
    study.succeed({"run", "study.yaml", "--set", "repeats=1", "--shard", std::string(shard) + "/2",
                   "-o", shard});
  study.succeed({"merge", "0", "1", "-o", "merged.h5"});
  CHECK_SAYS(study.succeed({"run", "study.yaml", "-o", "merged.h5"}).err, "35 runs to do");
  CHECK((tables("merged.h5") == expected));

  study.write("wells/SYNTH-2.las", study.read("wells/SYNTH-2.las") + "# edited\n");
  CHECK_SAYS(study.memeplex({"run", "study.yaml", "-o", "merged.h5"}).err,
             "the file SYNTH-2.las has changed");
}

TEST_CASE("predict gives the same porosity however a well is saved") {
  const FieldStudy study;
  study.succeed({"run", "study.yaml"});
  fs::remove_all(study / "wells");
  Sheet plain = study.predict([](Sheet&) {});
  const Values expected = curve_of(plain, "POR_PRED");
  const auto check_same = [&](Values found) {
    REQUIRE(found.size() == expected.size());
    std::size_t differing = 0;
    for (std::size_t i = 0; i < found.size(); ++i)
      differing +=
          std::abs(found[i] - expected[i]) < 1e-4 || std::isnan(found[i] + expected[i]) ? 0 : 1;
    CHECK(differing == 0);
    CHECK(std::ranges::count_if(found, [](double v) { return std::isnan(v); }) == 0);
  };
  CHECK(find_named(plain.curves, "POR_PRED")->unit == "%");
  CHECK_SAYS(find_named(plain.curves, "POR_PRED")->description, "synthetic");
  CHECK(numbers_of(plain).starts_with(numbers_of(study.field.back())));

  Sheet reversed = study.predict([](Sheet& well) {
    for (Curve& curve : well.curves) std::ranges::reverse(curve.values);
  });
  CHECK(reversed.well_item("STEP") == "-0.25");
  check_same({curve_of(reversed, "POR_PRED").rbegin(), curve_of(reversed, "POR_PRED").rend()});

  Sheet foreign = study.predict(
      [](Sheet& well) {
        for (const auto& [name, unit, factor] :
             {std::tuple("DEPT", "FT", 1 / 0.3048), {"NPHI", "PU", 100}, {"DEN", "K/M3", 1000}}) {
          find_named(well.curves, name)->unit = unit;
          for (double& value : curve_of(well, name)) value *= factor;
        }
        find_named(well.curves, "GR")->name = "GAMMA_X";
      },
      {"--set", "data.aliases.GR=GAMMA_X"});
  check_same(curve_of(foreign, "POR_PRED"));

  study.write("well.csv", study.succeed({"inspect", "out/SYNTH-7.las", "--csv"}).out);
  study.succeed({"predict", "study.h5", "well.csv", "-o", "out", "--set", "data.units={DEPT: ft}",
                 "--set", "data.aliases.GR=GAMMA_X"});
  Sheet table = read_sheet(study / "out/well.csv");
  check_same(curve_of(table, "POR_PRED_2"));
}

TEST_CASE("predict flags what is outside the training range and the density formula is exact") {
  const FieldStudy study;
  study.succeed({"run", "study.yaml"});
  const auto change = [](Sheet& well) {
    curve_of(well, "DEN")[0] = 2.32;
    curve_of(well, "DEN")[1] = 1.5;
    curve_of(well, "DEN")[2] = 2.9;
    curve_of(well, "DEN")[3] = NAN;
  };
  Sheet well = study.predict(change, {"--model", "density"});
  for (const auto& [row, porosity] : {std::pair(0, 20.0), {1, 115 / 1.65}, {2, 0}})
    CHECK(curve_of(well, "POR_PRED")[row] == Approx(porosity));
  CHECK(Values(curve_of(well, "POR_FLAG").begin(), curve_of(well, "POR_FLAG").begin() + 3) ==
        Values{0, 1, 1});
  CHECK(std::isnan(curve_of(well, "POR_PRED")[3] + curve_of(well, "POR_FLAG")[3]));
}

TEST_CASE("predict overwrites nothing unasked and says what a well lacks") {
  const FieldStudy study;
  study.succeed({"run", "study.yaml"});
  const auto why = [&](const Words& words) {
    return study.memeplex(Words{"predict", "study.h5"} + words).err;
  };
  CHECK_SAYS(why({"wells/SYNTH-7.las", "-o", "wells", "--fresh"}), "would be overwritten");
  CHECK_SAYS(why({"wells/SYNTH-7.las", "-o", "out", "--model", "rigde"}),
             "did you mean \"ridge\"?");
  study.write("bare.las", las_text_of({"DEPT.M", "SP.MV"}, "1 2\n"));
  CHECK_SAYS(why({"bare.las", "wells/SYNTH-7.las", "-o", "out"}),
             "bare.las: isfla-bp can predict none of its 1 row, for want of values of GR, RHOB");
  CHECK(fs::exists(study / "out/SYNTH-7.las"));
  CHECK_SAYS(why({"wells/SYNTH-7.las", "-o", "out", "--model", "bp"}),
             "exists, with other contents");
}

TEST_CASE("a model that loses to a baseline is pointed out") {
  const FieldStudy study;
  CHECK_SAYS(study.succeed({"run", "study.yaml", "--set", "models={name: bp, epochs: 0}"}).err,
             "bp does worse than the baseline ridge");
}

TEST_CASE(
    "constant or twin logs and a target of zeros and more units than rows give sensible results") {
  const Sandbox sandbox;
  sandbox.write("t.csv", "a,b,twin,y,z,rare\n" + rows_of(12, [](double i) {
                           return fmt::format("1,{0},{0},{0},3,{1}", i, i == 7 ? 2 : 0);
                         }));
  for (const auto& [target, range] : {std::pair("y", 11), {"z", 0}, {"rare", 2}}) {
    for (const char* select : {"keep: 3", "method: wrapper"}) {
      sandbox.write("t.yaml", fmt::format("{{study: regression, data: {{files: t.csv, target: {}, "
                                          "inputs: [a, b, twin]}}, select: {{{}}},"
                                          " models: [auto, bp, {{name: ga-bp, hidden: 30, budget: "
                                          "{{iterations: 9}}}}, elm, melm, melm-pso, mlp-ga]}}",
                                          target, select));
      sandbox.succeed({"run", "t.yaml", "--fresh"});
      for (const auto& row : sandbox.rows("t.h5", "summary")) {
        CAPTURE(row.at("model"), row.at("rmse"));
        CHECK(std::stod(row.at("rmse")) <= range);
        if (row.at("model") != "mean" && range == 11) CHECK(std::stod(row.at("train_rmse")) < 0.5);
      }
    }
  }
}

TEST_CASE("inspect describes each well") {
  const Sandbox sandbox;
  sandbox.write("t.csv", "Well;Depth (m);den\n007;1;2,5\n007;2;\nB;1;2\n");
  const std::string text = sandbox.succeed({"inspect", "t.csv"}).out;
  CHECK_SAYS(text, "t.csv: a table separated by \";\", with decimal commas; 3 rows of 3 curves");
  CHECK_SAYS(text, "well 007: 2 rows");
  CHECK_SAYS(text, "den          RHOB           1        1     0  2.5  2.5   2.5");
  CHECK(sandbox.succeed({"inspect", "t.csv", "--csv"}).out ==
        "Well,Depth,den\n007,1,2.5\n007,2,\nB,1,2\n");
  sandbox.succeed({"example", "field"});
  CHECK_SAYS(sandbox.succeed({"inspect", "field/SYNTH-1.las"}).out, "well SYNTH-1 (synthetic)");
}

}  // namespace
}  // namespace memeplex
