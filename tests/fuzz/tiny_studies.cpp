#include "fuzz/tiny_studies.h"

#include "base/text.h"
#include "base/yaml.h"
#include "optimize/fronts/front_optimizer.h"

namespace memeplex {
namespace {

// Each budget ends soon after the first pause, which a swarm takes after a millisecond's work.
constexpr const char* kTinyFits[] = {
    R"(
study: regression
data: {files: [logs.csv], target: POR, inputs: [GR, RHOB]}
validation: random
models:
  - auto
  - {name: pso-bp, hidden: 12, epochs: 3, starts: 2, population: 4, budget: {evaluations: 7200}}
  - {name: melm-pso, layers: 1, units: 12, population: 4, budget: {evaluations: 7200}})",
    R"(
study: regression
data: {files: [logs.csv], target: POR, inputs: [GR, RHOB]}
validation: random
select: {method: wrapper, epochs: 2, population: 2, iterations: 1}
models: [ridge])",
    R"(
study: classification
data: {files: [logs.csv], target: CLASS, inputs: [GR, RHOB]}
validation: random
runs: 1
reducts:
  - {name: bpso, population: 4, budget: {evaluations: 5100}}
  - {name: ga, population: 4, budget: {evaluations: 5100}}
models: [{name: svm, cost: [1, 2, 4], gamma: 1, rows: 20}])",
    R"(
study: classification
data: {files: [bits.csv], target: CLASS}
reducts: [{name: exact, work: 2}]
models: [])"};

void write_tiny_tables(const Sandbox& folder) {
  constexpr std::size_t kBits = 30;
  std::string logs = "DEPTH,GR,RHOB,POR,CLASS\n";
  std::string bits;
  for (std::size_t b = 0; b < kBits; ++b) bits += fmt::format("a{},", b);
  bits += "CLASS\n";
  for (std::uint64_t row = 1; row <= 200; ++row) {
    const std::uint64_t random = scramble(row);
    const auto gamma = static_cast<double>(random % 100);
    const double density = 2 + static_cast<double>(random % 61) / 100;
    logs += fmt::format("{},{},{},{},{}\n", row, gamma, density, 0.9 - density / 3,
                        gamma < 40 ? "sand" : "shale");
    for (std::size_t b = 0; b <= kBits; ++b)
      bits += fmt::format("{}{}", (random >> b) & 1, b < kBits ? ',' : '\n');
  }
  folder.write("logs.csv", logs);
  folder.write("bits.csv", bits);
}

void add_tiny_series(const std::string& settings, const fs::path& folder,
                     std::vector<TinySeries>& all) {
  const std::shared_ptr<Study> study = make_study(parse_yaml(settings, "tiny.yaml"), folder);
  for (std::size_t s = 0, count = study->manifest().series.size(); s < count; ++s)
    all.push_back({study, s});
}

}  // namespace

std::vector<Bytes> TinySeries::states(std::size_t most) const {
  EagerTask task(*study, series, SIZE_MAX);
  study->run(task);
  const std::vector<Bytes>& all = task.states;
  if (all.size() <= most) return all;
  std::vector<Bytes> some(most);
  for (std::size_t i = 0; i < most; ++i)
    some[i] = all[std::min(all.size() - 1, i * all.size() / (most - 1))];
  return some;
}

std::optional<Record> TinySeries::run(const Bytes& state, std::size_t most_pauses) const {
  EagerTask task(*study, series, most_pauses);
  (task.pooled ? task.saved.values : task.saved.state) = state;
  return study->run(task);
}

std::vector<TinySeries> tiny_benchmarks() {
  std::vector<TinySeries> all;
  for (const OptimizerKind& kind : optimizer_kinds()) {
    add_tiny_series(
        fmt::format("problems: {{name: plugin, library: {}, dimension: 3, bounds: [-5, 5]}}\n"
                    "budget: {{evaluations: 100}}\nkeep: [{}]\n"
                    "algorithms: {{name: {}, {}, islands: {{count: 2, interval: 2}}}}",
                    TEST_PLUGIN, all.empty() ? "positions" : "improvements", kind.name,
                    find_named(kind.options, "frogs") != nullptr
                        ? "memeplexes: 2, frogs: 3, steps: 1"
                    : kind.name == "sce" ? "complexes: 2, points: 3"
                                         : fmt::format("population: {}", 5 + all.size() % 2)),
        "/", all);
  }
  return all;
}

std::vector<TinySeries> tiny_fits(const Sandbox& folder) {
  write_tiny_tables(folder);
  std::vector<TinySeries> all;
  for (const char* settings : kTinyFits) add_tiny_series(settings, folder.path(), all);
  return all;
}

std::vector<TinySeries> tiny_designs() {
  // The plugin has one output, so a variable is the second objective.
  const std::string design =
      "variables: {a: [-5, 5], b: {bounds: [0.1, 9], scale: log}, n: {bounds: [-3, 3], type: "
      "integer}, law: {choices: [one, two]}}, outputs: f, constraints: [f >= 1, a + b <= 4]";
  const std::string box = "dimension: 3, bounds: [-5, 5]";
  const std::string two = ", objectives: [f, a]";
  std::vector<TinySeries> all;
  const auto add = [&](const std::string& problem, int evaluations, const std::string& algorithms) {
    add_tiny_series(fmt::format("problems: {{name: plugin, library: {}, {}}}\n"
                                "budget: {{evaluations: {}}}\nalgorithms: {}",
                                TEST_PLUGIN, problem, evaluations, algorithms),
                    "/", all);
  };
  for (const FrontKind& kind : front_kinds()) {
    add(design + two, 100,
        fmt::format("{{name: {}, population: {}, islands: {{count: 2, interval: 2}}}}", kind.name,
                    5 + all.size() % 2));
  }
  add(box, 1500, "auto");
  add(design, 1000, "[auto, {name: jso, population: 6}]");
  add(box, 100, "{name: islands, of: [cmaes, {name: de, population: 5}], interval: 2}");
  add(design + ", costly: true", 20, "{name: pso, population: 5}");
  add(design + two + ", costly: true, noisy: true", 20, "{name: nsga2, population: 4}");
  add_tiny_series(
      "{budget: {evaluations: 30}, algorithms: {name: moead, population: 5}, keep: evaluations, "
      "problems: {name: expression, formula: [x1, x2, x1 * x2], outputs: [a, b, c], objectives: 2, "
      "constraints: c <= 1, " +
          box + "}}",
      "/", all);
  return all;
}

std::vector<TinySeries> tiny_mixtures(const Sandbox& folder) {
  std::string wells = "WELL,DEPTH,GR,RHOB,ZONE,POR,PERM,CLASS\n";
  for (std::uint64_t row = 0; row < 60; ++row) {
    const std::uint64_t random = scramble(row + 1);
    const double density = 2 + static_cast<double>(random % 61) / 100;
    wells += fmt::format("W{},{},{},{},{},{},{},{}\n", row / 20, 100 + row % 20, 10 + random % 100,
                         row % 7 == 3 ? "" : fmt::format("{}", density),
                         row % 20 < 8 ? "upper" : "lower", 0.9 - density / 3, 1 + random % 900,
                         random % 100 < 40 ? "sand" : "shale");
  }
  folder.write("wells.csv", wells);
  std::vector<TinySeries> all;
  constexpr const char* kTrees = "{name: trees, rounds: 2, depth: 2}";
  for (const auto& [study, target, model] : {std::tuple("regression", "POR", "auto"),
                                             {"regression", "POR", kTrees},
                                             {"regression", "[POR, PERM]", kTrees},
                                             {"classification", "CLASS", "auto"},
                                             {"classification", "CLASS", kTrees}}) {
    add_tiny_series(fmt::format("study: {}\nmodels: {}\nvalidation: random\n"
                                "data: {{files: wells.csv, target: {}, inputs: [GR, RHOB, ZONE]}}",
                                study, model, target),
                    folder.path(), all);
  }
  std::erase_if(all, [](const TinySeries& one) {
    return one.name().find("auto") == std::string::npos &&
           one.name().find("trees") == std::string::npos;
  });
  return all;
}

std::vector<TinySeries> tiny_series(const std::string& settings, const fs::path& folder) {
  std::vector<TinySeries> all;
  add_tiny_series(settings, folder, all);
  return all;
}

}  // namespace memeplex
