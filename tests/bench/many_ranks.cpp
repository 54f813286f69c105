// Many ranks whose objective sleeps. The clock runs from the first run to the last saved result,
// and rank 0's CPU time on to the written file.

#include <ctime>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "bench/benchmarks.h"
#include "support/sandbox.h"

namespace memeplex {
namespace {

struct SleepingJob {
  std::string title;
  std::string experiment;
  double rank_seconds;  // that each rank must sleep
  Words options = {};
};

// Runs that stay on their ranks, of points that sleep 0.1 s.
SleepingJob sleeping_runs(int ranks, int run_seconds, int rounds) {
  return {
      fmt::format("Runs of {} s", run_seconds),
      fmt::format("{{runs: {}, budget: {{evaluations: {}}}, algorithms: {{name: pso, population: "
                  "5}}, problems: {{name: plugin, library: {}, dimension: 30, bounds: [-5, 5], "
                  "parameters: {{SLEEP: 0.1}}}}}}",
                  rounds * ranks, 10 * run_seconds, TEST_PLUGIN),
      1.0 * run_seconds * rounds,
      {"--ranks-per-run", "1"}};
}

// Costly runs, with twice as many points out as there are ranks.
SleepingJob sleeping_calls(int ranks, const std::string& problem, double seconds, int batches) {
  return {
      "",
      fmt::format("{{runs: {}, budget: {{evaluations: {}}}, algorithms: {{name: pso, population: "
                  "8}}, problems: {{{}, dimension: 30, bounds: [-5, 5]}}}}",
                  ranks / 4, 8 * batches, problem),
      2 * seconds * batches};
}

SleepingJob sleeping_commands(int ranks) {
  SleepingJob job = sleeping_calls(ranks, "name: command, run: ./sleeper", 10, 1);
  job.title = "Commands of 10 s";
  return job;
}

Words on_eight_hosts(int ranks) {
  return {std::string(MEMEPLEX_SOURCE) + "/tests/cluster/on_hosts.sh",
          "8",
          "0.001",
          "-n",
          std::to_string(ranks),
          MEMEPLEX_PROGRAM};
}

// Its CPU time, in all its threads, once it has said `words`.
double rank_0_seconds_at(const char* words, const Sandbox& sandbox, Process& process) {
  while (sandbox.read("said").find(words) == std::string::npos) {
    if (!process.running()) fail("{}{}", process.wait().err, sandbox.read("said"));
    sleep_seconds(0.005);
  }
  clockid_t clock{};
  timespec spent{};
  if (clock_getcpuclockid(std::stoi(sandbox.read("pid")), &clock) != 0 ||
      clock_gettime(clock, &spent) != 0)
    fail("rank 0 ended before its time was read");
  return static_cast<double>(spent.tv_sec) + 1e-9 * static_cast<double>(spent.tv_nsec);
}

void show_cost(const SleepingJob& job, int ranks, bool on_hosts = false) {
  const Sandbox sandbox;
  sandbox.write("job.yaml", job.experiment);
  sandbox.write("said", "");
  sandbox.write_script("sleeper", "echo 1; exec sleep 10");
  sandbox.write_script(
      "rank", R"([ "$OMPI_COMM_WORLD_RANK" != 0 ] || { echo $$ >pid; exec 2>said; }; exec "$@")");
  Words launch = on_hosts ? on_eight_hosts(ranks) : memeplex_on(ranks);
  launch.insert(launch.end() - 1, "./rank");
  Process process(launch + Words{"run", "job.yaml"} + job.options, sandbox.path());
  const double before = rank_0_seconds_at(" to do ", sandbox, process);
  const auto start = fs::file_time_type::clock::now();
  // The job removes its journal, whose time is that of the last result.
  for (const auto& entry : fs::directory_iterator(sandbox / "job.h5.work")) {
    if (entry.path().extension() == ".journal") fs::create_hard_link(entry, sandbox / "journal");
  }
  const double spent = rank_0_seconds_at("finished in ", sandbox, process) - before;
  const double seconds =
      std::chrono::duration<double>(fs::last_write_time(sandbox / "journal") - start).count();
  process.wait(600);
  // On a busy machine sleeps run over, which is no fault of the dealing.
  const auto times = sandbox.rows("job.h5", "timings").at(0);
  const double worked =
      times.at("calls").empty()
          ? std::stod(times.at("runs")) * std::stod(times.at("seconds_per_run"))
          : std::stod(times.at("calls")) * std::stod(times.at("seconds_per_call"));
  const double each = spent / (ranks * job.rank_seconds);
  fmt::print(
      "{} on {} ranks{}: {:.1f}% efficient, {:.1f}% busy; rank 0 spends {:.0f} ms in {:.1f} s, or "
      "{:.0f} us for "
      "each second of a rank's work, so one core would serve at least {:.0f} ranks\n",
      job.title, ranks, on_hosts ? " of 8 hosts" : "", 100 * job.rank_seconds / seconds,
      100 * worked / ranks / seconds, 1e3 * spent, seconds, 1e6 * each, 1 / each);
}

}  // namespace

// Hundreds of ranks are slow to launch on a few cores, so each size is a benchmark of its own.
void bench_ranks(int ranks, bool on_hosts) {
  show_cost(sleeping_runs(ranks, 1, 20), ranks, on_hosts);
  show_cost(sleeping_commands(ranks), ranks, on_hosts);
}

// The jobs that make rank 0 write most.
void bench_writes() {
  constexpr int kRanks = 128;
  show_cost(sleeping_runs(kRanks, 5, 3), kRanks);
  SleepingJob checkpoints = sleeping_runs(kRanks, 11, 1);
  checkpoints.title += ", with a checkpoint every 2 s,";
  checkpoints.options = checkpoints.options + Words{"--checkpoint-every", "2"};
  show_cost(checkpoints, kRanks);
  SleepingJob calls = sleeping_calls(
      kRanks, "name: plugin, library: " TEST_PLUGIN ", costly: true, parameters: {SLEEP: 0.2}", 0.2,
      25);
  calls.title = "Costly calls of 0.2 s";
  show_cost(calls, kRanks);
}

}  // namespace memeplex
