#include <fmt/ranges.h>

#include "models/missing_logs.h"

#include "studies/regression/record.h"
#include "support/field.h"

namespace memeplex {
namespace {

double drawn(double row, std::uint64_t stream) {
  return static_cast<double>(Key(stream).with(static_cast<std::uint64_t>(row)).value() % 10007) /
         10007;
}

TEST_CASE("missing logs: the estimate is the conditional mean, whichever rows have the log") {
  // b = 2a + noise is logged only where a is high, which would bias its mean and its covariance.
  Dataset dataset{.columns = Columns(3)};
  for (int row = 0; row < 3000; ++row) {
    const double a = drawn(row, 1);
    dataset.columns[0].push_back(a);
    dataset.columns[1].push_back(row % 8 == 0 || a > 0.5 ? 2 * a + 0.2 * drawn(row, 2) : NAN);
    dataset.columns[2].push_back(NAN);
    dataset.target.push_back(0);
  }
  const MissingLogs learnt(dataset, all_rows(dataset), {0, 1, 2});
  const std::optional<MissingLogs> missing = MissingLogs::restore(learnt.arrays(), {0, 1, 2});
  REQUIRE(missing);
  CHECK(!MissingLogs::restore(learnt.arrays(), {0, 1}));
  Columns rows = {{0.2, NAN, NAN, 1e6}, {NAN, 1.5, NAN, NAN}, {}};
  missing->fill(rows, 4);
  CHECK(rows[1][0] == Approx(0.5).margin(0.02));
  CHECK(rows[0][1] == Approx(0.7).margin(0.02));
  CHECK(rows[1][2] == Approx(1.1).margin(0.03));
  CHECK(rows[0][3] == 1e6);
  CHECK(rows[1][3] == Approx(2.1).margin(0.05));
  CHECK(rows[2] == Values(4, 0));
}

TEST_CASE("missing logs: many inputs with gaps at random are each estimated") {
  Dataset dataset{.input_count = 40, .columns = Columns(40), .target = Values(200)};
  for (std::uint64_t v = 0; v < 40; ++v) {
    for (int row = 0; row < 200; ++row)
      dataset.columns[v].push_back(drawn(row, v + 1) < 0.3 ? NAN : drawn(row, 0));
  }
  const Dataset filled =
      MissingLogs(dataset, all_rows(dataset), all_inputs(dataset)).filled(dataset);
  int wrong = 0;
  for (const Values& column : filled.columns) {
    for (int row = 0; row < 200; ++row)
      wrong += std::abs(column[row] - drawn(row, 0)) < 0.05 ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("missing logs: a well that lacks a log is scored, by every model on the same rows") {
  FieldFolder study(
      "{study: regression, data: {files: wells, target: POR, inputs: [GR, RHOB, NPHI, HAC, PEF]},"
      " select: {keep: 4}, validation: {name: wells, test: SYNTH-1},"
      " models: [{name: bp, epochs: 20, decay: 0}, {name: auto, context: 1}]}");
  std::erase_if(study.field[0].curves, [](const Curve& curve) { return curve.name == "DEN"; });
  study.save("wells", study.field[0]);
  study.succeed({"run", "study.yaml"});
  const auto cored = std::ranges::count_if(curve_of(study.field[0], "POR"),
                                           [](double value) { return !std::isnan(value); });
  std::map<std::string, double> rmse;
  for (const auto& row : study.rows("study.h5", "wells")) {
    CHECK(number_in(row.at("rows")) == cored);
    rmse[row.at("model")] = number_in(row.at("rmse"));
  }
  for (const char* model : {"bp", "auto", "ridge", "density"})
    CHECK(rmse.at(model) < 0.7 * rmse.at("mean"));

  for (double& value : curve_of(study.field[0], "GR")) value *= 2;
  study.save("wells", study.field[0]);
  study.succeed({"run", "study.yaml", "--set", "models=ridge", "-o", "after.h5"});
  const auto ridge_weights = [&](const char* file) {
    const Results results = load_results(study / file);
    const auto series =
        std::ranges::find(results.manifest().series, "ridge (wells)", &Series::name);
    return results.records(*series)[0].as<RegressionRun>().weights;
  };
  CHECK(ridge_weights("study.h5") == ridge_weights("after.h5"));
}

TEST_CASE("missing logs: predict fills the gaps of a log and says which logs it used") {
  const Sandbox files;
  const Words curves = {"DEPT.M", "GR.GAPI", "RHOB.G/C3", "CALI.IN", "DT.US/F"};
  files.write("a.las", las_text_of(curves, rows_of(400, [](double i) {
                                     const double shale = drawn(i, 1);
                                     return fmt::format("{} {} {} {} {}", i, 20 + 100 * shale,
                                                        2.2 + 0.4 * shale + 0.01 * drawn(i, 2),
                                                        8 + drawn(i, 3), 60 + 40 * shale);
                                   })));
  files.write("s.yaml", "{study: regression, data: {files: a.las, target: DT}, models: ridge}");
  files.succeed({"run", "s.yaml"});
  files.write("b.las", las_text_of({"DEPT.M", "GR.GAPI", "RHOB.G/C3", "CALI.IN", "DT.US/M"},
                                   "1 70 2.405 8.5 300\n2 -999.25 2.505 8.5 -999.25\n"
                                   "3 -999.25 -999.25 8.5 -999.25\n"));
  files.write("c.csv", "GR\n45\n");
  const std::string said = files.succeed({"predict", "s.h5", "b.las", "c.csv", "-o", "out"}).err;
  Sheet well = read_sheet(files / "out/b.las");
  CHECK(curve_of(well, "DT_PRED")[0] == Approx(80).margin(0.3));
  CHECK(curve_of(well, "DT_FILLED")[0] == Approx(300 * 0.3048));
  CHECK(curve_of(well, "DT_FILLED")[1] == Approx(90).margin(0.3));
  CHECK(curve_of(well, "DT_LOGS")[0] == 7);
  CHECK(curve_of(well, "DT_LOGS")[1] == 6);
  CHECK_SAYS(find_named(well.curves, "DT_LOGS")->description, "1 = GR; 2 = RHOB; 4 = CALI");
  for (const char* name : {"DT_PRED", "DT_FLAG", "DT_FILLED", "DT_LOGS"})
    CHECK(std::isnan(curve_of(well, name)[2]));
  CHECK_SAYS(said, "RHOB and CALI in 1 row");
  CHECK_SAYS(said, "c: has no RHOB");
  const auto row = parse_csv(files.read("out/c.csv")).at(0);
  CHECK(number_in(row.at("DT_PRED")) == Approx(70).margin(0.3));
  CHECK(row.at("DT_LOGS") == "GR");
  CHECK(!row.contains("DT_FILLED"));
}

TEST_CASE("missing logs: a classifier answers from one log of three") {
  const Sandbox files;
  files.write("a.las", las_text_of({"DEPT.M", "GR.GAPI", "RHOB.G/C3", "DT.US/F", "FACIES."},
                                   rows_of(60, [](double i) {
                                     const double shale = std::fmod(i, 3) == 0 ? 1 : 0;
                                     return fmt::format("{} {} {} {} {}", i,
                                                        30.5 + 60 * shale + i / 7,
                                                        2.2 + shale / 4 + i / 900,
                                                        70.5 + 20 * shale + i / 11, shale);
                                   })));
  files.write(
      "s.yaml",
      "{study: classification, reducts: [], models: svm, data: {files: a.las, target: FACIES}}");
  files.succeed({"run", "s.yaml"});
  files.write("b.las", las_text_of({"DEPT.M", "DT.US/F"}, "1 93\n2 73\n3 -999.25\n"));
  CHECK_SAYS(files.succeed({"predict", "s.h5", "b.las", "-o", "out"}).err, "rests on DT in 2 rows");
  Sheet well = read_sheet(files / "out/b.las");
  CHECK(curve_of(well, "FACIES_PRED")[0] == 1);
  CHECK(curve_of(well, "FACIES_PRED")[1] == 0);
  CHECK(std::isnan(curve_of(well, "FACIES_PRED")[2]));
}

TEST_CASE("default inputs: a table's measured and geological columns, and none that leaks") {
  const Sandbox files;
  files.write(
      "t.csv",
      "Well,Depth,GR,RHOB,DRHO,DTC,DTS,NM_M,RelPos,Formation,DPHI,PHIE,Facies,Facies_Confidence,"
      "X_LOC,KB_m,Sample_ID,Remark,Vp,twin\n" +
          rows_of(60, [](double i) {
            const double slowness = 60 + 40 * drawn(i, 4);
            return fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}",
                               i < 30 ? "A" : "B", i, 100 * drawn(i, 1), 2 + drawn(i, 2),
                               drawn(i, 3) / 9, slowness, 99 + 50 * drawn(i, 5), std::fmod(i, 2),
                               drawn(i, 6), drawn(i, 7) < 0.5 ? "Hugin" : "Draupne",
                               drawn(i, 8) / 3, drawn(i, 9) / 3, std::fmod(i, 3), std::fmod(i, 4),
                               drawn(i, 10), i < 30 ? 25 : 31, 7 * i, i < 9 ? "ok" : "bad",
                               304800 / slowness, 1 / slowness);
          }));
  const auto inputs = [&](const std::string& target) {
    const Dataset dataset = dataset_in(files, "{files: t.csv, target: " + target + "}");
    return fmt::format("{}", fmt::join(names_of(dataset.variables), " "));
  };
  const std::string geology = " NM_M RelPos Formation=Draupne Formation=Hugin";
  CHECK(inputs("DTC") == "GR RHOB DRHO" + geology);
  CHECK(inputs("RHOB") == "GR DT DTS" + geology + " twin");
  CHECK(inputs("GR") == "RHOB DT DTS DRHO" + geology + " DPHI twin");
}

TEST_CASE("public: files and a target alone give the inputs that a petrophysicist would choose") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  const auto described = [&](const std::string& files, const std::string& target, TargetType what) {
    return assemble(
               DataSettings(yaml("{files: " + files + ", target: " + target + "}"), *data, what))
        .notes.back();
  };
  CHECK_SAYS(described("sonic", "DTC", TargetType::kContinuous),
             "from GR, RHOB, NPHI, log RT, log RMED, CALI and PEF, on 26,089 rows");
  CHECK_SAYS(described("volve", "PHIF", TargetType::kContinuous),
             "DT, log RT, log RMED, CALI, DRHO and PEF, on 47,314 rows of 9 wells");
  CHECK_SAYS(described("force", "RHOB", TargetType::kContinuous),
             "from GR, NPHI, DT, log RT, log RMED, log RS, CALI and SP, on 57,354 rows of 10");
  CHECK_SAYS(described("panoma", "Facies", TargetType::kCategorical),
             "from GR, log RT, PEF, Formation, RelPos, Marine, DeltaPHI and PHIND");
}

TEST_CASE("a permeability is learnt and scored as a logarithm, and predicted in its own unit") {
  const Sandbox files;
  // It is ten times as large with each step of x, and is off by a factor of 2 each way in turn.
  const auto permeability = [](int row) { return std::pow(10, row / 2 % 5) * (row % 2 ? 2 : 0.5); };
  files.write("t.csv", "Well,x,z,K (mD)\n" + rows_of(100, [&](double i) {
                         const int row = static_cast<int>(i);
                         return fmt::format("{},{},{},{}", row / 50, row / 2 % 5, drawn(i, 1),
                                            permeability(row));
                       }));
  files.write("s.yaml",
              "{study: regression, data: {files: t.csv, target: K}, models: {name: ridge, penalty: "
              "0.001}}");
  files.succeed({"run", "s.yaml"});
  const auto summary = files.rows("s.h5", "summary").at(0);
  CHECK(summary.at("unit") == "decades");
  CHECK(number_in(summary.at("rmse")) == Approx(std::log10(2)).epsilon(0.06));
  const auto first = files.rows("s.h5", "predictions").at(0);
  CHECK(first.at("measured") == "0.5");
  CHECK(number_in(first.at("predicted")) == Approx(1).epsilon(0.3));
  files.write("new.csv", "x,z\n3,0.5\n99,0.5\n");
  files.succeed({"predict", "s.h5", "new.csv", "-o", "out"});
  const Rows predicted = parse_csv(files.read("out/new.csv"));
  CHECK(number_in(predicted[0].at("K_PRED")) == Approx(1000).epsilon(0.05));
  CHECK(number_in(predicted[1].at("K_PRED")) == Approx(10 * 20000));

  CHECK_SAYS(files.memeplex({"run", "s.yaml", "--set", "data.scale=linear"}).err, "scale");
  files.succeed({"run", "s.yaml", "--set", "data.scale=linear", "--fresh"});
  CHECK(files.rows("s.h5", "summary").at(0).at("unit") == "mD");

  files.write("z.csv", "x,PERM,y\n1,0,-1\n2,<0.02,1\n" +
                           rows_of(10, [](double i) { return fmt::format("{},100,1", 3 + i); }));
  const Dataset zeros = dataset_in(files, "{files: z.csv, target: PERM, inputs: x}");
  CHECK(zeros.target[0] == Approx(std::log10(0.005)));
  CHECK(zeros.target[1] == Approx(-2));
  CHECK_SAYS(refusal([&] { dataset_in(files, "{files: z.csv, target: y, scale: log}"); }),
             "y has values down to -1");
}

}  // namespace
}  // namespace memeplex
