// What `auto` and `trees` do with missing logs, with wells that differ, and with classes.

#include "models/mixture/mixture.h"
#include "models/mixture/training.h"
#include "support/field.h"
#include "support/learning.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

// Synthetic wells in which the shale volume wanders, and each log follows it with noise of its own.
std::string shaly_well(int number, int rows, double gamma_shift = 0, double least_shale = 0) {
  Random random((Key(number)));
  double wander = 0;
  return rows_of(rows, [&](double row) {
    Values noise(4);
    random.normals(noise);
    wander = 0.9 * wander + 0.2 * noise[0];
    const double shale = std::clamp(0.4 + wander, least_shale, 1.0);
    return fmt::format("W{},{},{:.2f},{:.3f},{:.3f},{:.3f}", number, 1000 + row / 4,
                       15 + gamma_shift + 100 * shale + 3 * noise[1],
                       2.3 + 0.2 * shale + 0.04 * noise[2], 0.15 + 0.2 * shale + 0.04 * noise[3],
                       shale);
  });
}

constexpr const char* kShalyHeading = "Well,Depth,GR,RHOB,NPHI,VSH\n";

struct Accuracy {
  double rmse = 0, coverage = 0, width = 0;
  std::string said;
};

Accuracy accuracy_in(const Sandbox& study, const std::string& table) {
  study.write("new.csv", table);
  Accuracy sums;
  sums.said = study.succeed({"predict", "study.h5", "new.csv", "-o", "out", "--fresh"}).err;
  const Rows rows = parse_csv(study.read("out/new.csv"));
  const double share = 1 / static_cast<double>(rows.size());
  for (const auto& row : rows) {
    const auto value = [&](const char* name) { return number_in(row.at(name)); };
    sums.rmse += share * std::pow(value("VSH_PRED") - value("VSH"), 2);
    sums.coverage +=
        value("VSH_P10") <= value("VSH") && value("VSH") <= value("VSH_P90") ? share : 0;
    sums.width += share * (value("VSH_P90") - value("VSH_P10"));
  }
  sums.rmse = std::sqrt(sums.rmse);
  return sums;
}

TEST_CASE("auto widens its interval for a missing log and levels gamma ray but not shale") {
  const Sandbox study;
  std::string wells = kShalyHeading;
  for (int well = 0; well < 4; ++well) wells += shaly_well(well, 400);
  study.write("wells.csv", wells);
  study.write("study.yaml",
              "{study: regression, data: {files: wells.csv, target: VSH}, validation: random}");
  study.succeed({"run", "study.yaml"});
  const std::string well = shaly_well(7, 1000);
  const Accuracy usual = accuracy_in(study, kShalyHeading + well);
  CHECK(usual.rmse < 0.035);
  CHECK(occurrences(usual.said, "gamma ray") == 0);

  const Accuracy lacking = accuracy_in(study, "Well,Depth,OTHER,RHOB,NPHI,VSH\n" + well);
  CHECK(lacking.rmse < 0.15);
  CHECK(lacking.width > 3 * usual.width);
  CHECK(lacking.coverage == Approx(0.8).margin(0.1));

  // Uncorrected, 40 gAPI would be an error of 0.4.
  const Accuracy shifted = accuracy_in(study, kShalyHeading + shaly_well(7, 1000, 40));
  CHECK(shifted.rmse < 0.05);
  CHECK_SAYS(shifted.said, "gamma ray is corrected in 1,000 rows");
  CHECK(accuracy_in(study, kShalyHeading + shaly_well(7, 1000, 0, 0.7)).rmse < 0.05);
}

TEST_CASE("rows with no depths get context only while they are in the order of a log") {
  const Sandbox study;
  const auto table = [](int seed, std::size_t stride) {
    Values x(600);
    Random(Key(seed)).normals(x);
    for (std::size_t i = 1; i < x.size(); ++i) x[i] += 0.9 * x[i - 1];
    // The target is the log two rows on.
    return "X,VSH\n" + rows_of(593, [&](double row) {
             const std::size_t at = static_cast<std::size_t>(row) * stride % 593;
             return fmt::format("{:.3f},{:.4f}", x[at], 0.5 + x[at + 2] / 20);
           });
  };
  study.write("t.csv", table(1, 1));
  study.write("study.yaml",
              "{study: regression, data: {files: t.csv, target: VSH}, validation: random}");
  study.succeed({"run", "study.yaml"});
  // From the row alone, the error is sqrt(1 + 0.81) / 20 = 0.067.
  const Accuracy in_order = accuracy_in(study, table(2, 1));
  CHECK(in_order.rmse < 0.045);
  const Accuracy shuffled = accuracy_in(study, table(2, 100));
  CHECK(shuffled.rmse < 0.08);
  CHECK(shuffled.width > 1.4 * in_order.width);
  CHECK_SAYS(shuffled.said, "no neighbours are read in 593 rows");
}

TEST_CASE("an offset between two wells does not make auto give the mean") {
  const Sandbox study;
  study.write("t.csv", "Well,X,Y\n" + rows_of(200, [](double row) {
                         const double x = std::fmod(37 * row, 101) + (row < 100 ? 0 : 200);
                         return fmt::format("{},{},{}", row < 100 ? "A" : "B", x,
                                            row < 100 ? x : x - 260);
                       }));
  study.write("study.yaml",
              "{study: regression, data: {files: t.csv, target: Y}, validation: random}");
  study.succeed({"run", "study.yaml"});
  for (const auto& row : study.rows("study.h5", "recipes")) {
    if (row.at("recipe") == "mean") CHECK(row.at("share") != "1");
  }
}

TEST_CASE("auto is the default classifier and its probabilities hold in unseen wells") {
  const Sandbox study;
  std::string wells = "Well,Depth,GR,RHOB,NPHI,ROCK\n";
  for (int well = 0; well < 4; ++well) {
    for (const auto& row : parse_csv(kShalyHeading + shaly_well(well, 250))) {
      const double shale = number_in(row.at("VSH"));
      wells += fmt::format("{},{},,{},{},{}\n", row.at("Well"), row.at("Depth"), row.at("RHOB"),
                           row.at("NPHI"),
                           shale < 0.25  ? "sand"
                           : shale < 0.6 ? "silt"
                                         : "shale");
    }
  }
  study.write("wells.csv", wells);
  study.write("study.yaml",
              "{study: classification, data: {files: wells.csv, target: ROCK}, reducts: [],"
              " validation: {name: blind, folds: 2}}");
  study.succeed({"run", "study.yaml"});
  const auto summary = study.rows("study.h5", "summary").at(0);
  CHECK(summary.at("model") == "auto");
  CHECK(number_in(summary.at("accuracy")) > 0.75);
  CHECK(number_in(summary.at("calibration_error")) < 0.06);
  CHECK(study.rows("study.h5", "importance").size() == 2);
  study.write("new.csv", "Depth,RHOB,NPHI\n1,2.28,0.13\n9,2.5,0.36\n19,2.5,\n");
  study.succeed({"predict", "study.h5", "new.csv", "-o", "out"});
  const Rows rows = parse_csv(study.read("out/new.csv"));
  CHECK(rows.at(0).at("ROCK_PRED") + rows.at(1).at("ROCK_PRED") == "sandshale");
  CHECK(number_in(rows.at(2).at("ROCK_PROB_shale")) < number_in(rows.at(1).at("ROCK_PROB_shale")));
}

TEST_CASE("trees give the same bits on any ranks for a curve and for a class") {
  const Sandbox study;
  const std::string kind = GENERATE(as<std::string>(), "regression", "classification, reducts: []");
  study.write(
      "study.yaml",
      fmt::format("{{study: {}, data: {{example: true, target: {}, inputs: [GR, RHOB, RT]}},"
                  " validation: {{name: blind, folds: 2}}, models: {{name: trees, rounds: 25}}}}",
                  kind, kind == "regression" ? "POR" : "OIL"));
  CHECK(occurrences(study.succeed({"run", "study.yaml"}).err, "no better") == 0);
  study.succeed({"run", "study.yaml", "-o", "three.h5"}, 3);
  CHECK((study.csv("three.h5", "predictions") == study.csv("study.h5", "predictions")));
  CHECK(study.rows("study.h5", "recipes").at(0).at("share") == "1");
}

TEST_CASE("a mixture resumes and no damage to its arrays makes it crash") {
  const Sandbox sandbox;
  sandbox.write("w.csv", kShalyHeading + shaly_well(0, 30) + shaly_well(1, 30) + shaly_well(2, 30));
  const Dataset dataset = dataset_in(sandbox, "{files: w.csv, target: VSH}");
  const TrainingSet set{dataset, all_rows(dataset), all_inputs(dataset), Key(1)};
  MixtureSettings settings{{regression_recipes().at(19), regression_recipes().at(21)}};
  settings.recipes[1].boosting.rounds = 30;
  ModelArrays arrays;
  check_resumes([&](Pausable& job, std::string_view state) {
    const std::optional<TrainedMixture> trained = train_mixture(set, settings, job, state);
    if (trained) arrays = ArrayArchive::write(trained->mixture);
    return trained ? std::optional(arrays) : std::nullopt;
  });
  std::size_t refused = 0;
  for (std::size_t a = 0; a < arrays.size(); ++a) {
    for (const double wrong : {-1.0, 0.0, 2.0, 1e9}) {
      ModelArrays changed = arrays;
      changed[a].resize(std::max<std::size_t>(1, changed[a].size()));
      changed[a].back() = wrong;
      try {
        const auto mixture = ArrayArchive::read<Mixture>(changed);
        if (mixture.reader.variables() != set.inputs) continue;
        CHECK(mixture.apply(dataset.well_logs).values.at(0).size() == dataset.rows());
      } catch (const UnfitArchive&) {
        ++refused;
      }
    }
  }
  CHECK(refused > arrays.size());
}

}  // namespace
}  // namespace memeplex
