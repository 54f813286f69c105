#include "fuzz/tiny_studies.h"

#include "base/text.h"
#include "base/yaml.h"
#include "optimize/optimizer.h"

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

std::vector<Bytes> TinySeries::states() const {
  EagerTask task(series, SIZE_MAX);
  study->run(task);
  const std::vector<Bytes>& all = task.states;
  if (all.size() <= 3) return all;
  return {all.front(), all[all.size() / 2], all.back()};
}

std::optional<Record> TinySeries::run(const Bytes& state, std::size_t most_pauses) const {
  EagerTask task(series, most_pauses);
  task.saved.state = state;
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

}  // namespace memeplex
