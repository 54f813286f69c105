// Jobs whose objective is a program.

#include "base/error.h"
#include "base/files.h"
#include "bench/benchmarks.h"
#include "support/sandbox.h"

namespace memeplex {
namespace {

// A hash of the point chooses its sleep, evenly on a log scale from 0.08 to 0.8 s.
constexpr const char* kSleeper = R"({
  for (j = 1; j <= NF; j++) value += $j ^ 2
  for (i = 1; i <= length; i++) hash = (hash + index("0123456789.-e ", substr($0, i, 1))) * 48271 % 2147483647
  nap = 0.08 * 10 ^ (hash * 48271 % 2147483647 / 2147483647)
  system("sleep " nap)
  printf "%.17g %g\n", value, nap
})";

double seconds_of_job(const Sandbox& sandbox, int ranks) {
  const Outcome job = sandbox.execute(memeplex_on(ranks) + Words{"run", "job.yaml"}, 3600);
  if (job.status != 0) fail("{}", job.err);
  return job.seconds;
}

void show_busy_share(const char* title, const char* settings) {
  constexpr int kRanks = 8;
  const Sandbox sandbox;
  sandbox.write("sleep.awk", kSleeper);
  sandbox.write("job.yaml",
                fmt::format("{{{}, problems: {{name: command, run: [awk, -f, sleep.awk], "
                            "dimension: 10, bounds: [-5, 5], outputs: [value, nap]}}}}",
                            settings));
  const double seconds = seconds_of_job(sandbox, kRanks);
  double slept = 0;
  for (const auto& row : sandbox.rows("job.h5", "evaluations")) {
    if (row.at("reason").empty()) slept += std::stod(row.at("nap"));
  }
  fmt::print("{} on {} ranks: {:.0f} s, {:.0f}% busy\n", title, kRanks, seconds,
             100 * slept / kRanks / seconds);
}

}  // namespace

void bench_busy() {
  show_busy_share("One jso run whose population shrinks from 40",
                  "budget: {evaluations: 1000}, algorithms: {name: jso, population: 40}");
  show_busy_share(
      "One jso run whose population stays at 40",
      "budget: {evaluations: 1000}, algorithms: {name: jso, population: 40, last_population: 40}");
  show_busy_share("Three default runs", "budget: {evaluations: 1000}, runs: 3");
}

void bench_reactor() {
  const std::string example = MEMEPLEX_SOURCE "/experiments/own/reactor";
  for (const std::string budget : {"200", "1000"}) {
    const Sandbox sandbox;
    sandbox.succeed({"run", example + ".yaml", "-o", "job.h5", "--set", "runs=5", "--set",
                     "seed=7002", "--set", "budget.evaluations=" + budget});
    fmt::print("auto, {} evaluations: {:.2f}\n", budget,
               std::stod(sandbox.rows("job.h5", "summary").at(0).at("median")));
  }
  const Outcome peers = Sandbox().execute(
      {"/usr/bin/python3", fs::path(MEMEPLEX_SOURCE) / "tests/bench/reactor_peers.py",
       example + ".awk", "200", "1000"},
      600);
  if (peers.status != 0) fail("{}", peers.err);
  fmt::print("{}", peers.out);
}

void bench_persistent() {
  constexpr double kEvaluations = 300'000;
  const Sandbox sandbox;
  sandbox.write("job.yaml",
                fmt::format("{{budget: {{evaluations: {}}}, algorithms: jso, problems: {{name: "
                            "command, run: [cut, -d, ' ', -f, 1], persistent: true, dimension: "
                            "10, bounds: [-5, 5]}}}}",
                            kEvaluations));
  fmt::print("A persistent command that only answers: {:.0f} evaluations a second\n",
             kEvaluations / seconds_of_job(sandbox, 0));
}

}  // namespace memeplex
