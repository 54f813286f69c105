// The default models in the public wells, beside LightGBM on the same rows and folds.

#include <cmath>
#include <sstream>

#include "base/yaml.h"
#include "bench/benchmarks.h"
#include "models/model.h"
#include "support/sandbox.h"
#include "tabular/writers.h"
#include "wells/example_field.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

struct BlindCase {
  std::string folder, target;
  std::string more;  // of its `data`
  bool classifies = false;
  Words apart = {};  // wells that are also scored by themselves, and the rest without them
};

const std::vector<BlindCase>& blind_cases() {
  static const Words north_sea = {"16/5-3", "25/8-7", "31/3-4"};
  static const std::vector<BlindCase> cases = {
      {"costa",
       "CORE_POR",
       ", inputs: [GR, RHOB, NPHI, RT], matrix_density: 2.71",
       false,
       {"HW-3"}},
      {"capelle/logs.las", "Porositeit", ", core: {file: capelle/core.csv, depth: deipte}"},
      {"kuqa", "Intensity"},
      {"volve", "PHIF", ", inputs: [CALI, GR, DEN, NEU, RDEP, RMED]"},
      {"volve", "SW"},
      {"volve", "VSH"},
      {"sonic", "DTC"},
      {"force", "DTC", "", false, north_sea},
      {"force", "FORCE_2020_LITHOFACIES_LITHOLOGY", "", true, north_sea},
      {"panoma", "Facies", "", true, {"LUKE G U", "NOLAN"}},
      {"costa", "CORE_PERM"},
      {"sonic", "DTS"},
      {"volve", "DTC"},
      {"force", "RHOB"}};
  return cases;
}

// Each input, and for each log the means and medians that `auto` reads.
Columns windowed_inputs(const Dataset& dataset) {
  const WholeLogs whole(dataset);
  const WellLogs& logs = whole.get();
  Columns columns;
  for (const std::size_t v : all_inputs(dataset)) {
    columns.push_back(dataset.columns[v]);
    if (logs.classes.contains(v)) continue;
    for (const Window window : logs.windows({2, 8})) columns.push_back(logs.means(v, window));
    for (const std::size_t steps : {5, 25}) {
      WellLogs medians = logs;
      for (WellLogs::Interval& well : medians.wells)
        well.logs[v] = running_medians(well.logs[v], well.sampling(), logs.contrast(steps).above);
      columns.push_back(medians.means(v, {}));
    }
  }
  return columns;
}

std::vector<double> lightgbm_predictions(const Dataset& dataset, const Sandbox& sandbox,
                                         const char* python) {
  const Columns columns = windowed_inputs(dataset);
  std::vector<double> predicted(dataset.rows());
  const RowList folds = blind_folds(dataset, all_rows(dataset), 20);
  for (std::uint32_t fold = 0; fold <= std::ranges::max(folds); ++fold) {
    const auto [training, own] = split_by_fold(folds, fold);
    std::vector<double> inner(dataset.rows(), -1);
    const RowList inner_of_training = inner_folds(dataset, training, 4);
    for (std::size_t i = 0; i < training.size(); ++i) inner[training[i]] = inner_of_training[i];
    std::vector<double> cells;
    for (std::size_t row = 0; row < dataset.rows(); ++row) {
      cells.insert(cells.end(), {inner[row], dataset.target[row]});
      for (const std::vector<double>& column : columns) cells.push_back(column[row]);
    }
    sandbox.write("rows.bin", {reinterpret_cast<const char*>(cells.data()), 8 * cells.size()});
    const Outcome outcome = sandbox.execute(
        {python, std::string(MEMEPLEX_SOURCE) + "/tests/bench/lightgbm_peer.py", "rows.bin",
         std::to_string(columns.size()), std::to_string(dataset.target_variable.labels.size())},
        600);
    if (outcome.status != 0) fail("{}", outcome.err);
    std::istringstream lines(outcome.out);
    for (const std::uint32_t row : own) lines >> predicted[row];
  }
  return predicted;
}

// The RMSE, or the share of rows in the wrong class.
struct BlindError {
  void add(double miss) {
    rows += 1;
    sum += miss * miss;
  }
  double of(const BlindCase& one) const {
    return one.classifies ? sum / rows : std::sqrt(sum / rows);
  }

  double rows = 0, sum = 0;
};

void print_blind_row(const BlindCase& one, const std::string& label, const Dataset& dataset,
                     const Rows& predictions, const std::vector<double>& peer,
                     const std::function<bool(const std::string&)>& is_scored) {
  std::map<std::string, BlindError> errors;
  double covered = 0;
  for (const auto& row : predictions) {
    if (!is_scored(row.at("well"))) continue;
    BlindError& error = errors[row.at("model")];
    if (one.classifies) {
      error.add(row.at("measured") == row.at("predicted") ? 0 : 1);
      continue;
    }
    const double measured = std::stod(row.at("measured"));
    const double predicted = std::stod(row.at("predicted"));
    error.add(dataset.target_variable.logarithmic ? std::log10(predicted / measured)
                                                  : predicted - measured);
    if (row.at("model") == "auto" && !row.at("p10").empty() &&
        measured >= std::stod(row.at("p10")) && measured <= std::stod(row.at("p90")))
      covered += 1;
  }
  for (std::size_t row = 0; row < peer.size(); ++row) {
    const double miss = peer[row] - dataset.target[row];
    if (is_scored(dataset.wells[dataset.well[row]]))
      errors["lightgbm"].add(one.classifies && miss != 0 ? 1 : miss);
  }
  fmt::print("| {} {}{} | {} |", one.folder, one.target, label, errors["auto"].rows);
  for (const char* model : {"auto", "lightgbm", "ridge", one.classifies ? "majority" : "mean"})
    fmt::print(" {} |", errors[model].rows > 0 ? fmt::format("{:.4g}", errors[model].of(one)) : "");
  fmt::print(" {:.1f}% | {} |", 100 * (1 - errors["auto"].of(one) / errors["lightgbm"].of(one)),
             one.classifies ? "" : fmt::format("{:.1f}%", 100 * covered / errors["auto"].rows));
}

void compare_blind(const BlindCase& one, const fs::path& data, const char* python) {
  const Sandbox sandbox;
  const fs::path folder = *fs::path(one.folder).begin();
  fs::create_directory_symlink(data / folder, sandbox / folder);
  const std::string study = fmt::format("{{study: {}, data: {{files: {}, target: {}{}}}}}",
                                        one.classifies ? "classification" : "regression",
                                        one.folder, one.target, one.more);
  sandbox.write("study.yaml", study);
  const Outcome outcome = sandbox.execute(memeplex_on(2) + Words{"run", "study.yaml"}, 1800);
  if (outcome.status != 0) fail("{}", outcome.err);
  const Dataset dataset =
      assemble(DataSettings(*parse_yaml(study, "study.yaml").find("data"), sandbox.path(),
                            one.classifies ? TargetType::kCategorical : TargetType::kContinuous));
  const std::vector<double> peer =
      python == nullptr ? std::vector<double>() : lightgbm_predictions(dataset, sandbox, python);
  const Rows predictions = sandbox.rows("study.h5", "predictions");
  print_blind_row(one, "", dataset, predictions, peer, [](const std::string&) { return true; });
  fmt::print(" {:.0f} s, {:.0f} MB |\n", outcome.seconds, outcome.peak_bytes / 1e6);
  if (one.apart.empty()) return;
  for (const bool inside : {false, true}) {
    print_blind_row(one,
                    fmt::format(" {} {}", inside ? "in" : "without", fmt::join(one.apart, ", ")),
                    dataset, predictions, peer, [&](const std::string& well) {
                      return inside == std::ranges::any_of(one.apart, [&](const std::string& name) {
                               return well == name || well.starts_with(name + " ");
                             });
                    });
    fmt::print(" |\n");
  }
}

}  // namespace

void bench_blind() {
  const fs::path data = outside_data() / "data";
  if (!fs::exists(data)) return fmt::print("skipped: no public data\n");
  fmt::print(
      "| Set | Rows | auto | LightGBM | ridge | constant | Less error | P10 to P90 | Two ranks "
      "|\n");
  const char* only = std::getenv("MEMEPLEX_BLIND_TARGETS");
  for (const BlindCase& one : blind_cases()) {
    if (only == nullptr || std::string_view(only).find(one.target) != std::string_view::npos)
      compare_blind(one, data, std::getenv("MEMEPLEX_LIGHTGBM_PYTHON"));
  }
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
  sandbox.write("oil.yaml",
                "{study: classification, data: {example: true, target: OIL, inputs: [GR, DEN, "
                "NPHI, HAC, RLLD]}, validation: {name: wells, test: SYNTH-1}}");
  sandbox.succeed({"run", "oil.yaml"});
  const Outcome outcome = sandbox.succeed({"predict", "oil.h5", "long.las", "-o", "classes"});
  fmt::print("The classifier auto of two classes on the same LAS file: {:.2f} s, {:.0f} MB\n",
             outcome.seconds, outcome.peak_bytes / 1e6);
}

}  // namespace memeplex
