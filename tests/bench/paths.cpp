// Every command and every model through the command line, on a tiny input, a usual one and one ten
// times that. The wells are synthetic, and made here so that nothing was tuned to them.

#include <array>
#include <cmath>

#include "base/text.h"
#include "bench/benchmarks.h"
#include "optimize/optimizer.h"
#include "simd/random.h"
#include "support/sandbox.h"

namespace memeplex {
namespace {

struct InputSize {
  std::size_t rows;  // of six wells
  std::size_t runs;  // of 4 optimisers on 6 functions
};
constexpr std::array<InputSize, 3> kInputSizes = {{{60, 2}, {3000, 30}, {30'000, 300}}};

std::string bedded_wells(std::size_t rows) {
  Random random{Key(rows)};
  std::string text = "Well,Depth (m),GR,RHOB,NPHI,DT,RT,PEF,POR,ROCK\n";
  double shale = 0;
  double pores = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    std::array<double, 9> noise{};
    random.normals(noise);
    shale = 0.9 * shale + 0.44 * noise[0];
    pores = 0.8 * pores + 0.6 * noise[1];
    const double clay = 0.5 + 0.4 * std::tanh(shale);
    const double porosity = (1 - clay) * (0.25 + 0.1 * std::tanh(pores));
    text += fmt::format(
        "W{},{:.2f},{:.2f},{:.3f},{:.3f},{:.1f},{:.3f},{:.2f},{:.4f},{}\n", 6 * row / rows,
        0.15 * static_cast<double>(row), 20 + 120 * clay + 8 * noise[2],
        2.65 - 1.6 * porosity + 0.03 * noise[3], porosity + 0.25 * clay + 0.02 * noise[4],
        55 + 130 * porosity + 30 * clay + 3 * noise[5], std::exp(3 - 3 * clay + 0.3 * noise[6]),
        2 + clay + 0.3 * noise[7], porosity + 0.005 * noise[8],
        clay > 0.65       ? "shale"
        : porosity > 0.17 ? "porous sand"
                          : "tight sand");
  }
  return text;
}

class PathTimer {
 public:
  PathTimer() {
    for (std::size_t s = 0; s < folders_.size(); ++s) {
      const Sandbox& folder = folders_[s];
      folder.write("wells.csv", bedded_wells(kInputSizes[s].rows));
      const char* data =
          "data: {{files: wells.csv, target: {}}}, validation: {{name: wells, test: W0}}";
      folder.write("regression.yaml", fmt::format("{{study: regression, {}}}",
                                                  fmt::format(fmt::runtime(data), "POR")));
      folder.write("classification.yaml", fmt::format("{{study: classification, {}}}",
                                                      fmt::format(fmt::runtime(data), "ROCK")));
      folder.write(
          "benchmark.yaml",
          fmt::format("{{runs: {}, dimension: 12, budget: {{evaluations: 12000}}, algorithms: "
                      "[jso, cmaes, isfla, gwo], "
                      "problems: {{name: bbob, functions: [2, 7, 12, 16, 20, 23], instances: 1}}}}",
                      kInputSizes[s].runs));
    }
    fmt::print("CPU seconds and peak memory\n| | Tiny | Usual | Ten times that |\n");
  }

  void time(const std::string& title, const Words& command) const {
    fmt::print("| {} |", title);
    for (const Sandbox& folder : folders_) {
      const Outcome outcome = Process(memeplex_on(0) + command, folder.path()).wait(3600);
      if (outcome.status != 0) fail("{}", outcome.err);
      fmt::print(" {:.2f} s, {:.0f} MB |", outcome.cpu_seconds, outcome.peak_bytes / 1e6);
    }
    fmt::print("\n");
  }

  // Two fits: one with a well left out, and the final one.
  void time_fit(const std::string& study, const std::string& setting,
                const std::string& more = "seed=1") const {
    time(setting, {"run", study + ".yaml", "--fresh", "--set", setting, "--set", more});
  }

 private:
  std::array<Sandbox, kInputSizes.size()> folders_;
};

}  // namespace

void bench_commands() {
  const PathTimer timer;
  timer.time("list", {"list"});
  timer.time("example", {"example", "field"});
  timer.time("inspect", {"inspect", "wells.csv"});
  timer.time("inspect --csv", {"inspect", "wells.csv", "--csv"});
  for (const std::string study : {"benchmark", "regression", "classification"}) {
    const std::string results = study + ".h5";
    timer.time(study + ": run --dry-run", {"run", study + ".yaml", "--dry-run"});
    timer.time(study + ": run", {"run", study + ".yaml"});
    timer.time(study + ": run, finished", {"run", study + ".yaml"});
    timer.time(study + ": merge", {"merge", results, "-o", "merged.h5", "--fresh"});
    timer.time(study + ": report", {"report", results});
    timer.time(study + ": report --format latex", {"report", results, "--format", "latex"});
    timer.time(study + ": report --html", {"report", results, "--html", study + ".html"});
    timer.time(study + ": report --figures", {"report", results, "--figures", study});
    if (study == "benchmark") {
      timer.time(study + ": report --ioh", {"report", results, "--ioh", "ioh"});
    } else {
      timer.time(study + ": predict",
                 {"predict", results, "wells.csv", "-o", "predicted", "--fresh"});
    }
  }
}

void bench_models() {
  const PathTimer timer;
  Words models = {"mean", "auto", "bp", "elm", "melm"};
  for (const std::string& name : names_of(optimizer_kinds()))
    models = models + Words{name + "-bp", "mlp-" + name, "melm-" + name};
  for (const std::string& model : models) timer.time_fit("regression", "models=" + model);
  for (const std::string method : {"grey", "wrapper"})
    timer.time_fit("regression", "select.method=" + method, "models=ridge");
  for (const std::string method : {"exact", "bpso", "ga"})
    timer.time_fit("classification", "reducts=" + method, "models=[]");
  timer.time_fit("classification", "models=svm", "reducts=[]");
}

}  // namespace memeplex
