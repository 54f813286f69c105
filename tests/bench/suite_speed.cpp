// The speed of the suites, and of the optimisers made for them.

#include "bench/benchmarks.h"
#include "bench/suite_runs.h"
#include "simd/box_moves.h"
#include "simd/processor.h"
#include "support/suite_problems.h"

namespace memeplex {
namespace {

std::vector<std::string> fused_targets() {
  std::vector<std::string> names;
  for (const VectorTarget& target : vector_targets()) {
    if (target.fused) names.push_back(target.name);
  }
  return names;
}

// Of a whole process. Function 5 of CEC 2017 is function 9 of CEC 2014, with other data.
double rotated_rastrigin_rate(const fs::path& data, const std::string& algorithm,
                              const std::string& vectors) {
  constexpr int kRuns = 20;
  const Sandbox sandbox;
  sandbox.write("speed.yaml",
                fmt::format("{{runs: {}, budget: {{evaluations: 300000}}, algorithms: {}, "
                            "problems: {{name: cec2017, functions: 5, data: '{}'}}}}",
                            kRuns, algorithm, data.string()));
  const Words command =
      Words{"env", "MEMEPLEX_VECTORS=" + vectors} + memeplex_on(0) + Words{"run", "speed.yaml"};
  return kRuns * 300'000 / finish(sandbox, command).cpu_seconds;
}

// The best of five timings of batches of 256 random points.
double nanoseconds_per_point(const Problem& problem) {
  constexpr int kCalls = 20;
  Points points(256, problem.space.dimension());
  Random random(Key(1));
  scatter(points.batch(), problem.space.box(), random);
  const std::unique_ptr<Objective> objective = problem.make(Stop::never());
  std::vector<double> values(points.size());
  double least = HUGE_VAL;
  for (int timing = 0; timing < 5; ++timing) {
    const Stopwatch timer;
    for (int call = 0; call < kCalls; ++call) objective->evaluate(points.batch(), values);
    least = std::min(least, timer.seconds());
  }
  return 1e9 * least / kCalls / static_cast<double>(points.size());
}

}  // namespace

void bench_rotated() {
  const std::optional<fs::path> reference = cec_reference();
  if (!reference) return;
  struct Match {
    const char* ours;
    const char* peer;
    int population;
  };
  fmt::print("Million evaluations per CPU second (and times pagmo)\n| | pagmo |");
  for (const std::string& target : fused_targets()) fmt::print(" {} |", target);
  for (const Match& match :
       {Match{"jso", "sade", 100}, Match{"lsrtde", "sade", 100}, Match{"lshade", "sade", 100},
        Match{"rdex", "sade", 100},
        Match{"{name: cmaes, population: 14, doublings: 0}", "cmaes", 14},
        Match{"{name: cmaes, population: 100, doublings: 0}", "cmaes", 100},
        Match{"{name: cmaes, population: 1000, doublings: 0}", "cmaes", 1000}}) {
    const double peer = run_pagmo(match.peer, match.population, 3).evaluations_per_cpu_second;
    fmt::print("\n| {} | {} of {}: {:.3g} |", match.ours, match.peer, match.population, peer / 1e6);
    for (const std::string& target : fused_targets()) {
      const double own = rotated_rastrigin_rate(*reference / "input_data", match.ours, target);
      fmt::print(" {:.3g} ({:.1f}) |", own / 1e6, own / peer);
    }
  }
  fmt::print("\n");
}

void bench_suites() {
  const std::optional<fs::path> reference = cec_reference();
  const std::string usual = current_vector_target().name;
  const auto print_times = [](bool exists, const auto& problem_at) {
    for (const std::size_t dimension : {10, 30}) {
      for (const std::string& target : fused_targets()) {
        use_vector_target(target);
        fmt::print(
            " {} |",
            exists ? fmt::format("{:.0f}", nanoseconds_per_point(problem_at(dimension))) : "");
      }
    }
  };
  fmt::print("Nanoseconds for each point: bbob, then cec2017; D=10, then 30; {}\n",
             join(fused_targets(), "then"));
  for (std::uint64_t function = 1; function <= 30; ++function) {
    fmt::print("| {} |", function);
    print_times(function <= 24,
                [&](std::size_t dimension) { return bbob_problem(function, 1, dimension); });
    print_times(reference && function != 2, [&](std::size_t dimension) {
      return cec_problem(*reference / "input_data", function, dimension);
    });
    fmt::print("\n");
  }
  use_vector_target(usual);
}

}  // namespace memeplex
