// Several objectives: the quality of the fronts beside pymoo's and pagmo's, and the speed of nsga2
// beside pagmo's.

#include <ctime>
#include <numeric>

#include "base/files.h"
#include "bench/benchmarks.h"
#include "stats/quantiles.h"
#include "support/front_runs.h"
#include "support/sandbox.h"

namespace memeplex {
namespace {

// The least median IGD of a library's algorithm in the reference runs; NaN without them.
double best_peer_igd(const std::string& problem) {
  const fs::path file = outside_data() / "reference/multiobjective/runs.csv";
  if (!fs::exists(file)) return NAN;
  std::map<std::string, std::vector<double>> peers;
  for (const auto& row : parse_csv(read_file(file))) {
    if (row.at("problem") == problem)
      peers[row.at("library") + row.at("algorithm")].push_back(std::stod(row.at("igd")));
  }
  double best = NAN;
  for (const auto& peer : peers) best = std::fmin(best, Quantiles(peer.second).at(0.5));
  return best;
}

// Points of one front, which is the worst case: their objectives add up to 0.
double sorting_milliseconds(std::size_t count, std::size_t objectives) {
  constexpr int kRepeats = 10;
  std::vector<double> numbers(count * objectives);
  Random(Key(1)).uniforms(numbers);
  for (std::size_t at = 0; at < numbers.size(); at += objectives)
    numbers[at + objectives - 1] =
        -std::accumulate(&numbers[at], &numbers[at + objectives - 1], 0.0);
  const std::clock_t start = std::clock();
  for (int repeat = 0; repeat < kRepeats; ++repeat) sort_into_fronts({numbers, objectives}, count);
  return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kRepeats;
}

}  // namespace

void bench_fronts() {
  constexpr std::uint64_t kRuns = 11;
  const Words algorithms = {"auto", "nsga2", "nsga3", "moead, normalize: false"};
  fmt::print("Median IGD / hypervolume of {} runs\n| | best peer's IGD | {} |\n", kRuns,
             fmt::join(algorithms, " | "));
  for (const auto& [name, evaluations] : {std::pair("zdt1", 25'000),
                                          {"zdt2", 25'000},
                                          {"zdt3", 25'000},
                                          {"zdt4", 25'000},
                                          {"zdt6", 25'000},
                                          {"dtlz1", 36'800},
                                          {"dtlz2", 23'000},
                                          {"dtlz3", 92'000},
                                          {"dtlz4", 55'200}}) {
    const Problem problem = front_suite_problem(name);
    fmt::print("| {} | {:.3g} |", name, best_peer_igd(name));
    for (const std::string& algorithm : algorithms) {
      const std::string entry = fmt::format("{{name: {}, population: {}}}", algorithm,
                                            problem.objective_count() == 2 ? 100 : 92);
      std::vector<double> distances(kRuns), volumes(kRuns);
      for (std::uint64_t run = 0; run < kRuns; ++run) {
        const Solutions front = front_found(entry, problem, evaluations, run + 1);
        distances[run] = igd_of(front, problem);
        volumes[run] = hypervolume(front.rows(), problem.reference_point).volume;
      }
      fmt::print(" {:.3g} / {:.4f} |", Quantiles(distances).at(0.5), Quantiles(volumes).at(0.5));
    }
    fmt::print("\n");
  }
}

void bench_front_speed() {
  constexpr int kEvaluations = 100'000;
  constexpr int kRuns = 20;
  fmt::print("Million evaluations per CPU second of whole processes\n");
  fmt::print("| | population | pagmo | nsga2 | times |\n");
  for (const char* problem : {"zdt1", "dtlz2"}) {
    for (const int population : {100, 1000}) {
      const Sandbox sandbox;
      const Outcome peer = sandbox.execute(
          {PAGMO_FRONT_PEER, problem, std::to_string(population), std::to_string(kEvaluations)});
      sandbox.write("speed.yaml",
                    fmt::format("{{runs: {}, budget: {{evaluations: {}}}, problems: {}, "
                                "algorithms: {{name: nsga2, population: {}}}}}",
                                kRuns, kEvaluations, problem, population));
      const double own = kRuns * kEvaluations / sandbox.succeed({"run", "speed.yaml"}).cpu_seconds;
      const double other = std::stod(peer.out) / peer.cpu_seconds;
      fmt::print("| {} | {} | {:.3g} | {:.3g} | {:.1f} |\n", problem, population, other / 1e6,
                 own / 1e6, own / other);
    }
  }
  fmt::print("\nCPU milliseconds to sort one front\n| objectives | 1,000 | 10,000 | 100,000 |\n");
  for (const std::size_t objectives : {2, 3, 5}) {
    fmt::print("| {} | {:.3g} | {:.3g} | {:.3g} |\n", objectives,
               sorting_milliseconds(1000, objectives), sorting_milliseconds(10'000, objectives),
               sorting_milliseconds(100'000, objectives));
  }
}

}  // namespace memeplex
