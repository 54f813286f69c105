// Public files that are not in this repository; see docs/wells.md.

#include "store/saved_work.h"
#include "studies/regression/record.h"
#include "support/wells.h"

namespace memeplex {
namespace {

TEST_CASE("public: each of lasio's example files gives its numbers or names its bad line") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  const std::map<std::string, std::string> invalid = {
      {"encodings_utf16be.las", ":1: is UTF-16"},
      {"encodings_utf16le.las", ":1: is UTF-16"},
      {"issue83.las", ":27: 4 values"},
      {"not_a_las_file.las", ":1: no line opens"},
      {"sample_lastcolblanked.las", ":45: 7 values"}};
  // Where lasio refuses a readable file, keeps a null or drops a curve for one word: the missing
  // cells and the sum, worked out from the file.
  const std::map<std::string, std::pair<double, double>> mended = {
      {"dodgy_param_sect.las", {0, 14419.425}},
      {"excess_curves.las", {0, 77215.284}},
      {"issue92.las", {0, 137.5022}},
      {"null_policy_runon.las", {0, 28168.139 + 7.02 + 101130.188 + 7.345 + 116238.453}},
      {"missing_null.las", {2, 12174.025 + 2 * 999.25}},
      {"null_policy_(null).las", {2, 36272.625 + 2 * 2550}},
      {"null_policy_ERR.las", {2, 36272.625 + 2 * 2550}},
      {"null_policy_dashes.las", {3, 36272.625 - 2550}},
      {"null_policy_ind.las", {20, 25876.14019 + 10}}};
  const Rows readings = parse_csv(read_file(*data / "las/lasio-readings.csv"));
  CHECK(readings.size() > 90);
  for (const auto& row : readings) {
    const std::string& name = row.at("file");
    CAPTURE(name);
    if (invalid.contains(name)) {
      CHECK_SAYS(refusal([&] { read_sheet(*data / "las" / name); }), name + invalid.at(name));
      continue;
    }
    const Sheet sheet = read_sheet(*data / "las" / name);
    double missing = 0;
    double sum = 0;
    for (const Curve& curve : sheet.curves) {
      missing -= static_cast<double>(curve.words.size());
      for (const double value : curve.values)
        (std::isnan(value) ? missing : sum) += std::isnan(value) ? 1 : value;
    }
    const auto expected = mended.contains(name)
                              ? mended.at(name)
                              : std::pair(number_in(row.at("missing")), number_in(row.at("sum")));
    CHECK(missing == expected.first);
    CHECK(sum == Approx(expected.second).epsilon(1e-9));
    if (row.at("rows") == "refused") continue;
    CHECK(sheet.rows() == number_in(row.at("rows")));
    // lasio keeps the two curves that the data lack.
    CHECK(sheet.curves.size() + (name == "excess_curves.las" ? 2 : 0) ==
          number_in(row.at("curves")));
  }
}

// The summary's `column` for each model.
void run_public(const Sandbox& sandbox, const std::string& experiment, const Words& settings) {
  Words command = {"run", MEMEPLEX_SOURCE "/experiments/public/" + experiment, "-o", "out.h5"};
  for (const std::string& setting : settings) command = command + Words{"--set", setting};
  sandbox.succeed(command);
}

std::map<std::string, double> public_scores(const std::string& experiment, const Words& settings,
                                            const char* column) {
  const Sandbox sandbox;
  run_public(sandbox, experiment, settings);
  std::map<std::string, double> scores;
  for (const auto& row : sandbox.rows("out.h5", "summary"))
    scores[row.at("model")] = number_in(row.at(column));
  return scores;
}

TEST_CASE("public: the baselines equal scikit-learn's on COSTA and Capelle") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  // scikit-learn's negative porosities were raised to 0.
  const auto check = [](const std::string& experiment, const Words& settings,
                        const std::map<std::string, double>& expected) {
    const Sandbox sandbox;
    run_public(sandbox, experiment, settings);
    const Results results = load_results(sandbox / "out.h5");
    std::map<std::string, Errors> errors;
    results.each_finished([&](std::size_t series, std::uint64_t, const Record& record) {
      for (const HeldOutRow& row : record[&FitRun::predictions]) {
        errors[results.manifest().series[series].labels[kModelLabel]].add(row.measured,
                                                                          row.predicted);
      }
    });
    for (const auto& [model, rmse] : expected)
      CHECK(errors[model].rmse() == Approx(rmse).margin(0.005));
  };
  check("costa-table4.yaml",
        {"data.files=" + (*data / "costa").string(), "models=ridge", "validation=blind"},
        {{"mean", 9.84}, {"density", 5.14}, {"ridge", 4.663}});
  check("capelle.yaml",
        {"data.files=" + (*data / "capelle/logs.las").string(),
         "data.core.file=" + (*data / "capelle/core.csv").string()},
        {{"mean", 4.33}, {"density", 5.24}, {"ridge", 3.83}});
}

TEST_CASE("public: no network loses to the mean by 5% on the plugs of Capelle") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  auto rmse = public_scores("capelle.yaml",
                            {"data.files=" + (*data / "capelle/logs.las").string(),
                             "data.core.file=" + (*data / "capelle/core.csv").string(),
                             "models=[bp, isfla-bp, mlp-pso, elm, melm, melm-pso]"},
                            "rmse");
  for (const char* model : {"bp", "isfla-bp", "mlp-pso", "elm", "melm", "melm-pso"})
    CHECK(rmse.at(model) < 1.05 * rmse.at("mean"));
}

TEST_CASE("public: a swarm improves a MELM of one shape on Kuqa and COSTA") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  for (const auto& [experiment, files] :
       {std::pair("kuqa-fractures.yaml", "kuqa/fractures.csv"), {"costa-melm.yaml", "costa"}}) {
    auto rmse = public_scores(experiment,
                              {"data.files=" + (*data / files).string(), "validation=random",
                               "models=[{name: melm, ridge: 0.0001}, "
                               "{name: melm-pso, ridge: 0.0001, layers: 5, units: 15}]"},
                              "rmse");
    CHECK(rmse.at("melm-pso") < rmse.at("melm"));
  }
}

TEST_CASE("public: isfla-bp reaches an R2 of 0.90 on random splits of COSTA") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  CHECK(public_scores("costa-table4.yaml",
                      {"data.files=" + (*data / "costa").string(),
                       "models={name: isfla-bp, decay: 0}", "validation=random"},
                      "r2")["isfla-bp"] >= 0.90);
}

}  // namespace
}  // namespace memeplex
