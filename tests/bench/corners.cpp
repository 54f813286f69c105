// Inputs that are large in one respect, each at a size and at ten times that.

#include <fmt/ranges.h>

#include <functional>

#include "bench/benchmarks.h"
#include "support/sandbox.h"

namespace memeplex {
namespace {

struct Corner {
  const char* what;  // that the size counts
  int size;
  std::function<std::string(int size)> experiment;
  std::vector<Words> reports = {};
};

std::string listed(int count, const std::function<std::string(int)>& item) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += (i > 1 ? ", " : "") + item(i);
  return text;
}

std::string sweep_of(int entries) {
  return fmt::format(
      "{{runs: 5, dimension: 5, budget: {{evaluations: 300}}, problems: [sphere, rastrigin, "
      "ackley], "
      "algorithms: {{name: pso, population: 10, sweep: {{inertia: [{}]}}}}}}",
      listed(entries, [&](int i) { return fmt::format("{:.4f}", 1.0 * i / entries); }));
}

std::string formulas_of(int problems) {
  return fmt::format(
      "{{runs: 5, dimension: 4, budget: {{evaluations: 200}}, algorithms: [pso, de, gwo], "
      "problems: [{}]}}",
      listed(problems, [&](int i) {
        return fmt::format(
            "{{name: expression, label: p{}, formula: 'sum((x - {})^2)', bounds: [-3, 3]}}", i,
            1.0 * i / problems);
      }));
}

std::string runs_of(int runs) {
  return fmt::format(
      "{{runs: {}, dimension: 2, budget: {{evaluations: 100}}, problems: rastrigin, algorithms: "
      "de}}",
      runs);
}

std::string chain_of(int variables) {
  return fmt::format(
      "{{budget: {{evaluations: 500}}, algorithms: de, problems: {{name: expression, formula: "
      "'sum((x - 1)^2)', "
      "dimension: {}, bounds: [-3, 3], constraints: [{}]}}}}",
      variables,
      listed(variables - 1, [](int i) { return fmt::format("x{}^2 + x{} <= 1.5", i, i + 1); }));
}

std::function<std::string(int)> full_islands(const char* algorithm, const char* problem) {
  return [=](int islands) {
    return fmt::format(
        "{{dimension: 5, budget: {{iterations: 40}}, problems: {}, algorithms: "
        "{{name: {}, population: 10, islands: {{count: {}, topology: full, interval: 4}}}}}}",
        problem, algorithm, islands);
  };
}

std::string front_of(int population) {
  return fmt::format(
      "{{budget: {{iterations: 20}}, problems: {{name: dtlz2, objectives: 5}}, algorithms: {{name: "
      "nsga2, population: {}}}}}",
      population);
}

std::string fronts_of(int runs) {
  return fmt::format(
      "{{runs: {}, budget: {{evaluations: 1500}}, algorithms: nsga2, problems: {{name: expression, "
      "formula: [x1, x2, x3 + x4^2, 3 - x1 - x2 - x3], dimension: 4, bounds: [0, 1]}}}}",
      runs);
}

void time_corner(const Corner& corner) {
  const Sandbox small, large;
  small.write("job.yaml", corner.experiment(corner.size));
  large.write("job.yaml", corner.experiment(10 * corner.size));
  const auto time = [&](const Words& command) {
    fmt::print("| {} and {} {} | {} |", corner.size, 10 * corner.size, corner.what,
               fmt::join(command, " "));
    for (const Sandbox* sandbox : {&small, &large}) {
      const Outcome outcome = sandbox->succeed(command);
      fmt::print(" {:.2f} s, {:.0f} MB |", outcome.cpu_seconds, outcome.peak_bytes / 1e6);
    }
    fmt::print("\n");
  };
  time({"run", "job.yaml"});
  for (const Words& options : corner.reports) time(Words{"report", "job.h5"} + options);
}

}  // namespace

void bench_corners() {
  const Words page = {"--html", "page.html"}, latex = {"--format", "latex"};
  const std::vector<Corner> corners = {
      {"entries of a sweep, on three problems", 100, sweep_of, {latex, page, {"--ioh", "ioh"}}},
      {"problems", 50, formulas_of, {latex, page}},
      {"runs", 4000, runs_of, {latex + Words{"--table", "runs"}, page}},
      {"variables in a chain of constraints", 10, chain_of},
      {"full islands of 10 particles", 400, full_islands("pso", "rastrigin")},
      {"full islands of 10 with two objectives", 400, full_islands("nsga2", "zdt1")},
      {"members of nsga2 with five objectives", 200, front_of},
      {"fronts of four objectives", 20, fronts_of, {{"--table", "best-front"}}}};
  fmt::print("CPU seconds and peak memory\n| | | The first size | Ten times that |\n");
  for (const Corner& corner : corners) time_corner(corner);
}

}  // namespace memeplex
