// Wall time and memory of whole jobs, launch included unless a line says otherwise.

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "bench/benchmarks.h"
#include "stats/summary.h"
#include "support/sandbox.h"

namespace memeplex {
namespace {

struct Measured : Outcome {
  double evaluations = 0;
  double run_seconds = 0;  // summed over the runs
  double file_bytes = 0;
};

Measured measure(const std::string& experiment, int ranks, const Words& options = {},
                 const Sandbox& sandbox = {}) {
  sandbox.write("job.yaml", experiment);
  Measured measured{sandbox.execute(memeplex_on(ranks) + Words{"run", "job.yaml"} + options, 3600)};
  if (measured.status != 0) fail("{}", measured.err);
  for (const auto& row : sandbox.rows("job.h5", "timings")) {
    const double seconds = std::stod(row.at("runs")) * std::stod(row.at("seconds_per_run"));
    measured.run_seconds += seconds;
    measured.evaluations += 1e6 * seconds * std::stod(row.at("million_evaluations_per_second"));
  }
  measured.file_bytes = static_cast<double>(fs::file_size(sandbox / "job.h5"));
  return measured;
}

std::string paper_table() { return read_file(MEMEPLEX_SOURCE "/experiments/isfla-table3.yaml"); }

std::string tiny_runs(int runs) {
  return fmt::format(
      "{{runs: {}, dimension: 2, budget: {{evaluations: 100}}, problems: sphere, "
      "algorithms: {{name: pso, population: 10}}}}",
      runs);
}

std::string costly(const std::string& cost, const std::string& algorithm, int runs,
                   int evaluations) {
  return fmt::format(
      "{{runs: {}, budget: {{evaluations: {}}}, algorithms: {}, problems: {{name: plugin, library: "
      "{}, "
      "dimension: 30, bounds: [-5, 5], parameters: {{{}}}}}}}",
      runs, evaluations, algorithm, TEST_PLUGIN, cost);
}

}  // namespace

void bench_startup() {
  std::vector<double> seconds(21);
  for (double& one : seconds) one = measure(tiny_runs(1), 0).seconds;
  std::ranges::sort(seconds);
  fmt::print("A tiny serial run: median {:.0f} ms, slowest {:.0f} ms of {}\n",
             1e3 * seconds[seconds.size() / 2], 1e3 * seconds.back(), seconds.size());
}

void bench_two_ranks() {
  const Words tenth = {"--set", "runs=10"};
  const double one = measure(paper_table(), 1, tenth).seconds;
  const double two = measure(paper_table(), 2, tenth).seconds;
  fmt::print(
      "The paper's table at 10 runs: {:.1f} s on one rank, {:.1f} s on two, {:.2f} times as fast\n",
      one, two, one / two);
}

void bench_shared_run() {
  for (const char* algorithm : {"isfla", "pso"}) {
    const std::string experiment = costly("SPIN: 0.001", algorithm, 1, 20'000);
    const double one = measure(experiment, 1).seconds;
    const double two = measure(experiment, 2).seconds;
    fmt::print(
        "One {} run of a 1 ms objective: {:.1f} s on one rank, {:.1f} s on two, {:.2f} times as "
        "fast\n",
        algorithm, one, two, one / two);
  }
}

void bench_many_ranks() {
  constexpr int kRanks = 32;
  const std::string sleep = "SLEEP: 0.01";
  const Measured alone = measure(costly(sleep, "pso", 1, 500), 0);
  const double each = alone.run_seconds / alone.evaluations;
  const auto show = [&](const char* title, const std::string& experiment) {
    const Measured shared = measure(experiment, kRanks);
    fmt::print("{} of an objective that sleeps 10 ms, on {} ranks: {:.1f} s, {:.0f}% efficient\n",
               title, kRanks, shared.seconds,
               100 * each * shared.evaluations / kRanks / shared.seconds);
  };
  show("128 runs", costly(sleep, "pso", 128, 500));
  show("32 islands",
       costly(sleep, "{name: pso, population: 20, islands: {count: 32, interval: 5}}", 1, 64'000));
}

void bench_tiny_runs() {
  for (const int ranks : {0, 2}) {
    for (const int runs : {100'000, 300'000, 1'000'000}) {
      const Measured job = measure(tiny_runs(runs), ranks);
      fmt::print("{} on {}: {:.1f} s, {:.0f} a second, {} of memory, a file of {}\n",
                 counted(runs, "tiny run"), counted(std::max(ranks, 1), "rank"), job.seconds,
                 runs / job.seconds, format_size(job.peak_bytes), format_size(job.file_bytes));
    }
  }
}

void bench_messages() {
  // An evaluation is next to free here, so what two ranks take beyond one rank's time is messages.
  constexpr int kRounds = 20'000;
  const auto show = [&](const char* title, const std::string& algorithm) {
    const std::string experiment = fmt::format(
        "{{budget: {{iterations: {}}}, problems: {{name: sphere, shift: true}}, algorithms: {}}}",
        kRounds, algorithm);
    const double one = measure(experiment, 0).run_seconds / kRounds;
    const double two = measure(experiment, 2, {"--ranks-per-run", "2"}).run_seconds / kRounds;
    fmt::print("{}: {:.1f} us on one rank, {:.1f} us on two\n", title, 1e6 * one, 1e6 * two);
  };
  show("An iteration of 250 frogs, with its shuffle", "isfla");
  show("An iteration of 250 particles, with its shared batch", "{name: pso, population: 250}");
  show("An iteration of 2 islands, with its migration",
       "{name: pso, islands: {count: 2, interval: 1}}");

  // With one run to a series, each is asked for on its own. Rank 0 sleeps, so rank 1 does the
  // asking.
  constexpr int kSeries = 10'000;
  std::string inertias;
  for (int i = 0; i < kSeries; ++i) inertias += fmt::format("{},", 1e-4 * i);
  const std::string sweep =
      fmt::format("{{name: pso, population: 1, sweep: {{inertia: [{}]}}}}", inertias);
  const Measured job = measure(costly("SLEEP: 0.02, RANK: 0", sweep, 1, 1), 2);
  const double seconds = std::stod(job.err.substr(job.err.rfind("finished in ") + 12));
  fmt::print("Asking rank 0 for a run, doing it and saving it: {:.0f} us\n",
             1e6 * seconds / kSeries);
}

void bench_saving() {
  const Sandbox sandbox;
  const Measured job = measure(paper_table(), 2, {}, sandbox);
  fmt::print(
      "The paper's table on two ranks: {:.1f} s, {:.3g} evaluations, {} in the larger rank, a file "
      "of {}\n",
      job.seconds, job.evaluations, format_size(job.peak_bytes), format_size(job.file_bytes));
  fmt::print("Time outside its runs (launch, dealing, saving, the file): {:.2f}%\n",
             100 * (1 - job.run_seconds / 2 / job.seconds));
  const Words whole = {"--format", "latex", "--html", "page.html", "--figures", "figures"};
  for (const Words& options : {Words{}, Words{"--table", "tests"}, Words{"--format", "latex"},
                               Words{"--table", "history"}, whole, whole + Words{"--ioh", "ioh"}}) {
    std::vector<double> seconds(5);
    for (double& one : seconds) one = sandbox.succeed(Words{"report", "job.h5"} + options).seconds;
    fmt::print("report {}: {:.2f} s\n", fmt::join(options, " "), summarize(seconds).median);
  }
}

}  // namespace memeplex
