// Evaluations per CPU second of whole processes, beside pagmo's sade.

#include <fmt/format.h>

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "bench/benchmarks.h"
#include "optimize/optimizer.h"
#include "simd/processor.h"
#include "support/sandbox.h"

namespace memeplex {
namespace {

const Words kHeadline = {"sphere", "rastrigin", "ackley", "griewank", "rosenbrock"};

struct Size {
  int dimension = 30;
  int population = 250;

  // The paper's 5,000 generations at its own size, and about as much work at the others.
  int evaluations() const { return 1'250'000 * 30 / std::max(dimension, 30); }
};

double peer_rate(const std::string& function, Size size) {
  const Outcome outcome =
      Sandbox().execute({PAGMO_PEER, function, std::to_string(size.dimension),
                         std::to_string(size.population), std::to_string(size.evaluations())});
  return std::stod(outcome.out) / outcome.cpu_seconds;
}

double own_rate(const std::string& algorithm, const std::string& function, Size size,
                const std::string& vectors) {
  // So that the process lasts about as long as the peer's.
  const int runs = algorithm == "cmaes" && size.dimension >= 1000 ? 1 : 10;
  const std::string members =
      algorithm.ends_with("sfla") ? fmt::format("memeplexes: {}", size.population / 10)
      : algorithm == "sce"
          ? fmt::format("complexes: {}", std::max(1, size.population / (2 * size.dimension + 1)))
          : fmt::format("population: {}", size.population);
  const Sandbox sandbox;
  sandbox.write(
      "speed.yaml",
      fmt::format("{{runs: {}, dimension: {}, budget: {{evaluations: {}}}, problems: {}, "
                  "algorithms: {{name: {}, {}}}}}",
                  runs, size.dimension, size.evaluations(), function, algorithm, members));
  const Outcome outcome = sandbox.execute(Words{"env", "MEMEPLEX_VECTORS=" + vectors} +
                                          memeplex_on(0) + Words{"run", "speed.yaml"});
  if (outcome.status != 0) fail("{}", outcome.err);
  return runs * static_cast<double>(size.evaluations()) / outcome.cpu_seconds;
}

template <class Rate>
double harmonic_mean(const Words& functions, Rate rate) {
  double inverse = 0;
  for (const std::string& function : functions) inverse += 1 / rate(function);
  return static_cast<double>(functions.size()) / inverse;
}

void print_header() {
  fmt::print("Million evaluations per CPU second (and times sade)\n| | sade |");
  for (const OptimizerKind& kind : optimizer_kinds()) fmt::print(" {} |", kind.name);
  fmt::print("\n");
}

void print_row(const std::string& title, const Words& functions, Size size,
               const std::string& vectors) {
  const double peer =
      harmonic_mean(functions, [&](const std::string& f) { return peer_rate(f, size); });
  fmt::print("| {} | {:.3g} |", title, peer / 1e6);
  for (const OptimizerKind& kind : optimizer_kinds()) {
    const double own = harmonic_mean(
        functions, [&](const std::string& f) { return own_rate(kind.name, f, size, vectors); });
    fmt::print(" {:.3g} ({:.1f}) |", own / 1e6, own / peer);
  }
  fmt::print("\n");
}

// The peer and each optimiser take turns on each function, so a change of load touches all alike.
void print_ratios(const std::string& title, const Words& algorithms, Size size,
                  const std::string& vectors = "") {
  double peer_time = 0;
  std::vector<double> times(algorithms.size());
  for (const std::string& function : kHeadline) {
    peer_time += 1 / peer_rate(function, size);
    for (std::size_t a = 0; a < algorithms.size(); ++a)
      times[a] += 1 / own_rate(algorithms[a], function, size, vectors);
  }
  fmt::print("{}:", title);
  for (std::size_t a = 0; a < algorithms.size(); ++a)
    fmt::print(" {} {:.3g}", algorithms[a], peer_time / times[a]);
  fmt::print("\n");
}

}  // namespace

void bench_slowest() {
  fmt::print("Evaluations per CPU second, in times sade's\n");
  print_ratios("Population 30", {"sfla", "isfla", "jso", "lsrtde"}, {30, 30});
  const std::vector<VectorTarget> targets = vector_targets();
  if (find_named(targets, "avx2") != nullptr)
    print_ratios("AVX2", {"sfla", "isfla", "gwo", "jso", "lsrtde"}, {}, "avx2");
  print_ratios("Population 250", {"isfla", "sce"}, {});
  print_ratios("D=1000", {"cmaes"}, {1000});
}

void bench_speed() {
  print_header();
  for (const VectorTarget& target : vector_targets()) {
    if (target.fused) print_row(target.name, kHeadline, {}, target.name);
  }
}

void bench_functions() {
  print_header();
  for (const std::string& function :
       kHeadline + Words{"schwefel222", "schwefel12", "schwefel221", "step", "quartic",
                         "schwefel226", "penalized1", "penalized2"}) {
    print_row(function, {function}, {}, "");
  }
}

void bench_sizes() {
  print_header();
  for (const Size size : {Size{2}, Size{10}, Size{100}, Size{1000}, Size{30, 30}, Size{30, 1000}}) {
    print_row(fmt::format("D={}, population {}", size.dimension, size.population), kHeadline, size,
              "");
  }
}

}  // namespace memeplex
