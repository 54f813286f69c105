// How well ranks are used, and what memeplex adds, when the objective is a program.

#include "base/error.h"
#include "bench/benchmarks.h"
#include "support/sandbox.h"

namespace memeplex {
namespace {

// The low digits of a point choose its sleep, evenly on a log scale from 0.08 to 0.8 s.
constexpr const char* kSleeper = R"({
  for (j = 1; j <= NF; j++) value += $j ^ 2
  nap = 0.08 * 10 ^ (($1 + $2 + 10) * 1e6 % 1)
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
