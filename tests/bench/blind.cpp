// The default regression model in the public wells, beside LightGBM on the same rows and folds.

#include <cmath>
#include <sstream>

#include "base/yaml.h"
#include "bench/benchmarks.h"
#include "stats/prediction_errors.h"
#include "support/sandbox.h"
#include "tabular/writers.h"
#include "wells/example_field.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

struct BlindCase {
  std::string name;
  std::string unscored_well;
};

std::vector<double> lightgbm_predictions(const Dataset& dataset, const Sandbox& sandbox,
                                         const char* library) {
  std::vector<double> predicted(dataset.rows());
  const RowList folds = blind_folds(dataset, all_rows(dataset), 20);
  for (std::uint32_t fold = 0; fold <= std::ranges::max(folds); ++fold) {
    const auto [training, own] = split_by_fold(folds, fold);
    std::string bytes;
    const auto append = [&](auto number) {
      bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
    };
    for (const RowList* rows : {&training, &own}) {
      for (const std::uint32_t row : *rows) {
        for (std::size_t v = 0; v < dataset.input_count; ++v) append(dataset.columns[v][row]);
      }
    }
    for (const std::uint32_t row : training) append(static_cast<float>(dataset.target[row]));
    sandbox.write("rows.bin", bytes);
    const Outcome outcome = sandbox.execute(
        {LIGHTGBM_PEER, library, std::to_string(dataset.input_count),
         std::to_string(training.size()), std::to_string(dataset.rows()), "rows.bin"});
    if (outcome.status != 0) fail("{}", outcome.err);
    std::istringstream lines(outcome.out);
    for (const std::uint32_t row : own) lines >> predicted[row];
  }
  return predicted;
}

void compare_blind(const BlindCase& one, const fs::path& data, const char* library) {
  const Sandbox sandbox;
  fs::create_directory_symlink(data / one.name, sandbox / one.name);
  fs::copy(fmt::format("{}/experiments/public/{}.yaml", MEMEPLEX_SOURCE, one.name),
           sandbox / "study.yaml");
  const double seconds = sandbox.succeed({"run", "study.yaml"}, 2).seconds;
  const Dataset dataset = assemble(DataSettings(
      *parse_yaml(sandbox.read("study.yaml"), "study.yaml").find("data"), sandbox.path()));
  const std::vector<double> peer = library == nullptr
                                       ? std::vector<double>(dataset.rows(), NAN)
                                       : lightgbm_predictions(dataset, sandbox, library);
  const Rows predictions = sandbox.rows("study.h5", "predictions");
  for (const std::string& unscored :
       one.unscored_well.empty() ? Words{""} : Words{"", one.unscored_well}) {
    std::map<std::string, Errors> errors;
    double covered = 0;
    for (const auto& row : predictions) {
      if (row.at("well") == unscored) continue;
      const double measured = std::stod(row.at("measured"));
      errors[row.at("model")].add(measured, std::stod(row.at("predicted")));
      if (row.at("model") == "auto" && measured >= std::stod(row.at("p10")) &&
          measured <= std::stod(row.at("p90")))
        covered += 1;
    }
    for (std::size_t row = 0; row < dataset.rows(); ++row) {
      if (dataset.wells[dataset.well[row]] != unscored)
        errors["lightgbm"].add(dataset.target[row], peer[row]);
    }
    fmt::print("| {}{} | {} |", one.name, unscored.empty() ? "" : " without " + unscored,
               errors["auto"].count);
    for (const char* model : {"auto", "lightgbm", "ridge", "density", "mean"})
      fmt::print(" {} |",
                 errors[model].count > 0 ? fmt::format("{:.4g}", errors[model].rmse()) : "");
    fmt::print(" {:.1f}% | {:.1f} s |\n", 100 * covered / errors["auto"].count, seconds);
  }
}

}  // namespace

void bench_blind() {
  const fs::path data = outside_data() / "data";
  if (!fs::exists(data)) return fmt::print("skipped: no public data\n");
  fmt::print(
      "| Wells | Rows | auto | LightGBM | ridge | density | mean | P10 to P90 | Two ranks |\n");
  for (const BlindCase& one : {BlindCase{"costa", "HW-3"}, {"volve"}, {"capelle"}, {"kuqa"}})
    compare_blind(one, data, std::getenv("MEMEPLEX_LIGHTGBM"));
}

void bench_predict() {
  const Sandbox sandbox;
  sandbox.succeed({"run", MEMEPLEX_SOURCE "/experiments/porosity.yaml", "--set", "models=auto"});
  Sheet well = example_field().back();
  std::erase_if(well.curves, [](const Curve& curve) {
    return std::ranges::count(Words{"DEPT", "GR", "DEN", "NPHI", "HAC", "RLLD"}, curve.name) == 0;
  });
  const std::size_t period = well.rows();
  well.lines.resize(1'000'000);
  for (Curve& curve : well.curves) {
    for (std::size_t row = period; row < well.rows(); ++row)
      curve.values.push_back(&curve == well.curves.data() ? curve.values.back() + 0.25
                                                          : curve.values[row - period]);
  }
  sandbox.write("long.las", to_las(well));
  sandbox.write("long.csv", sandbox.succeed({"inspect", "long.las", "--csv"}).out);
  for (const char* file : {"long.las", "long.csv"}) {
    const Outcome outcome = sandbox.succeed({"predict", "porosity.h5", file, "-o", "out"});
    fmt::print("auto on a million synthetic depths of 5 logs, {}: {:.2f} s, {:.0f} MB\n", file,
               outcome.seconds, outcome.peak_bytes / 1e6);
  }
}

}  // namespace memeplex
