// Default settings on synthetic tables with few rows, much noise or a skewed target.

#include "simd/random.h"
#include "store/saved_work.h"
#include "studies/fits/predictor.h"
#include "studies/reports/reports.h"
#include "support/wells.h"

namespace memeplex {
namespace {

// Five wells of standard normal logs x0, x1 and so on. `target` is given a row's logs, and then one
// more such number.
std::string normal_table(std::uint64_t seed, int rows, std::size_t logs,
                         const std::function<double(const Values&)>& target) {
  Random random((Key(seed)));
  std::string heading = "well";
  for (std::size_t i = 0; i < logs; ++i) heading += fmt::format(",x{}", i);
  return heading + ",y\n" + rows_of(rows, [&](double row) {
           Values x(logs + 1);
           random.normals(x);
           std::string line = fmt::format("W{}", std::floor(5 * row / rows));
           for (std::size_t i = 0; i < logs; ++i) line += fmt::format(",{:.4f}", x[i]);
           return line + fmt::format(",{:.5g}", target(x));
         });
}

double score_of(const Sandbox& study, const std::string& model, const char* column = "rmse") {
  return number_in(rows_with(study.rows("t.h5", "summary"), {{"model", model}}).at(0).at(column));
}

void write_study(const Sandbox& study, const std::string& more) {
  study.write("t.yaml", "{study: regression, data: {files: t.csv, target: y}, " + more + "}");
}

TEST_CASE("grey selection keeps a log that falls as the target rises") {
  const Sandbox study;
  study.write("t.csv", normal_table(1, 100, 6, [](const Values& x) { return 0.2 * x[6] - x[3]; }));
  write_study(study, "select: {keep: 1}, models: ridge");
  study.succeed({"run", "t.yaml"});
  CHECK(rows_with(study.rows("t.h5", "inputs"), {{"used", "yes"}}).at(0).at("input") == "x3");
}

TEST_CASE("auto selects within its inner folds and so does not fit noise") {
  const Sandbox study;
  write_study(study, "select: {method: grey}");
  constexpr int kSets = 10;
  std::size_t means = 0;
  double coverage = 0;
  for (int seed = 0; seed < kSets; ++seed) {
    study.write("t.csv", normal_table(seed, 100, 150, [](const Values& x) { return x.back(); }));
    means += occurrences(study.succeed({"run", "t.yaml", "--fresh"}).err, "gives the mean");
    coverage += score_of(study, "auto", "coverage") / kSets;
  }
  CHECK(means >= kSets - 1);
  CHECK(coverage == Approx(0.8).margin(0.05));
}

TEST_CASE("auto with a selection needs only the chosen inputs and is the same on any ranks") {
  const Sandbox study;
  study.write("t.csv", normal_table(1, 100, 4, [](const Values& x) { return x[2] + 0.1 * x[4]; }));
  write_study(study, "validation: random, select: " +
                         GENERATE(as<std::string>(), "{keep: 1}", "{method: wrapper, keep: 1}"));
  study.succeed({"run", "t.yaml"});
  study.write("new.csv", "x2\n1\n");
  study.succeed({"predict", "t.h5", "new.csv", "-o", "out"});
  CHECK(number_in(parse_csv(study.read("out/new.csv")).at(0).at("y_PRED")) ==
        Approx(1).margin(0.1));
  study.succeed(
      {"run", "t.yaml", "-o", "team.h5", "--ranks-per-run", "2", "--checkpoint-every", "0.001"}, 2);
  CHECK((study.csv("team.h5", "predictions") == study.csv("t.h5", "predictions")));
}

TEST_CASE("the papers' networks do not lose to the mean on few noisy rows") {
  const Sandbox study;
  study.write("t.csv", normal_table(1, 120, 5, [](const Values& x) { return 0.6 * x[0] + x[5]; }));
  write_study(study,
              "models: [bp, {name: pso-bp, <<: &swarm {budget: {iterations: 20}}}, elm, melm,"
              " {name: mlp-pso, <<: *swarm}, {name: melm-pso, <<: *swarm},"
              " {name: bp, label: plain, decay: 0}]");
  study.succeed({"run", "t.yaml"});
  for (const char* model : {"bp", "pso-bp", "mlp-pso", "elm", "melm", "melm-pso"}) {
    CAPTURE(model);
    CHECK(score_of(study, model) < 1.05 * score_of(study, "mean"));
  }
  CHECK(score_of(study, "plain") > 1.1 * score_of(study, "mean"));
  CHECK_SAYS(study.memeplex({"run", "t.yaml", "--set", "models.bp.decay=much"}).err,
             "must be auto or a number");
}

TEST_CASE("no model predicts what the target cannot be") {
  const auto [target, scale, least, most] = GENERATE(table<std::string, double, double, double>(
      {{"VSH", 1, 0, 1}, {"SW (%)", 100, 0, 100}, {"DT (us/ft)", 100, 30, 300}}));
  CAPTURE(target);
  const Sandbox study;
  // The last well has a spike.
  study.write("t.csv",
              "well,x," + target + "\n" + rows_of(90, [&, low = least, by = scale](double i) {
                const double x = std::fmod(37 * i, 101) / 101;
                return fmt::format("W{},{},{}", std::floor(i / 30), i == 89 ? 600 : x,
                                   2 * low + by * (0.05 + 0.9 * x));
              }));
  study.write("t.yaml", "{study: regression, data: {files: t.csv, target: " +
                            target.substr(0, target.find(' ')) + "}, models: [auto, bp, elm]}");
  study.succeed({"run", "t.yaml"});
  Values all;
  for (const auto& row : study.rows("t.h5", "predictions")) {
    for (const char* column : {"predicted", "p10", "p90"}) {
      if (!row.at(column).empty()) all.push_back(number_in(row.at(column)));
    }
  }
  CHECK(score_of(study, "ridge") < most - least);
  study.write("new.csv", "x\n-1e6\n-1\n2\n1e6\n");
  for (const char* model : {"auto", "bp", "elm", "ridge"}) {
    study.succeed({"predict", "t.h5", "new.csv", "-o", "out", "--fresh", "--model", model});
    for (const auto& row : parse_csv(study.read("out/new.csv"))) {
      for (const auto& [column, cell] : row) {
        if (column.find("_P") != std::string::npos) all.push_back(number_in(cell));
      }
    }
  }
  CHECK(std::ranges::min(all) >= least);
  CHECK(std::ranges::max(all) <= most);
}

// With so skewed a target, a few rows decide whether each fit gives the mean.
TEST_CASE("the score of auto describes the model that predict applies") {
  const Sandbox study;
  write_study(study, "models: {name: auto, mix: networks}");
  study.write("new.csv", "x0,x1\n-1,0\n2,0\n");
  int rescored = 0;
  for (const int seed :
       {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
        20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39,
        40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59}) {
    CAPTURE(seed);
    study.write("t.csv", normal_table(seed, 60, 2, [](const Values& x) {
                  return std::exp(0.9 * x[0] + 1.3 * x[2]);
                }));
    const std::string warning = study.succeed({"run", "t.yaml", "--fresh"}).err;
    study.succeed({"predict", "t.h5", "new.csv", "-o", "out", "--fresh"});
    const Rows rows = parse_csv(study.read("out/new.csv"));
    const bool is_constant = rows.at(0).at("y_PRED") == rows.at(1).at("y_PRED");
    CHECK(is_constant == (occurrences(warning, "gives the mean") == 1));
    CHECK(is_constant == (score_of(study, "auto") == Approx(score_of(study, "mean"))));
    if (occurrences(warning, "do not predict") > 0)
      CHECK(occurrences(study.csv("t.h5", "findings"), "predicts y best") == 0);
    const Rows means =
        rows_with(study.rows("t.h5", "recipes"), {{"recipe", "mean"}, {"share", "1"}});
    rescored += is_constant && means.size() < 6 ? 1 : 0;
  }
  CHECK(rescored > 0);
}

TEST_CASE("where the final fit and the blind folds disagree the folds are delivered") {
  const Sandbox study;
  write_study(study, "models: auto");
  study.write("new.csv", "x0\n1\n");
  // The same study of noise, and of a target that follows its log.
  std::vector<Results> both;
  for (const double slope : {0, 5}) {
    study.write("t.csv",
                normal_table(1, 200, 1, [&](const Values& x) { return slope * x[0] + x[1]; }));
    study.succeed({"run", "t.yaml", "--fresh"});
    both.push_back(load_results(study / "t.h5"));
  }
  for (const std::size_t folds : {0, 1}) {
    Results mixed(both[folds].manifest());
    for (std::size_t s = 0; s < mixed.manifest().series.size(); ++s) {
      const Series& series = mixed.manifest().series[s];
      const Results& from = both[series.labels[1] == "final" ? 1 - folds : folds];
      for (std::uint64_t run = 0; run < series.runs; ++run)
        mixed.put({series.fingerprint, run}, from.records(from.manifest().series[s])[run]);
    }
    const Predictor predictor(mixed, "auto", {});
    const auto row = parse_csv(predictor.apply(study / "new.csv").file).at(0);
    CHECK(number_in(row.at("y_PRED")) == Approx(folds == 1 ? 5 : 0).margin(0.4));
    CHECK(number_in(row.at("y_P90")) - number_in(row.at("y_P10")) == Approx(2.56).margin(0.5));
    CHECK(occurrences(predictor.warning(), "gives the mean") == 1 - folds);
  }
}

}  // namespace
}  // namespace memeplex
