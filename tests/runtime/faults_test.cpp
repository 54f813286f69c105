#include <csignal>
#include <random>

#include "store/saved_work.h"
#include "support/jobs.h"

namespace memeplex {
namespace {

// Kills whole jobs at random moments, from launch to the last write, until `kills` have landed.
void check_kills(int kills) {
  std::mt19937 random(kills);
  int studies = 0;
  while (kills > 0) {
    const PluginStudy study(3, 1500);
    const Words cost = {++studies % 2 == 0 ? "PLUGIN_SPIN=0.00012" : "PLUGIN_SPIN=0.00004"};
    std::uint64_t saved = 0;
    for (bool finished = false; !finished && kills > 0;) {
      const int ranks = std::array{0, 2, 3}[random() % 3];
      Process job(PluginStudy::job(ranks, cost,
                                   {"--checkpoint-every", "0.01", "--ranks-per-run",
                                    std::to_string(1 + random() % 3)}),
                  study.path());
      if (random() % 4 != 0) study.await_tally(job, study.tally() + random() % 4000);
      sleep_seconds(1e-4 * static_cast<double>(random() % 300));
      // Reading while the job writes must work too.
      const auto finished_runs = [&]() -> std::uint64_t {
        std::uint64_t runs = 0;
        refusal([&] { runs = load_results(study / "study.h5").finished_runs(); });
        return runs;
      };
      const std::uint64_t before_kill = finished_runs();
      job.signal_all(SIGKILL);
      const Outcome outcome = job.wait();
      finished = outcome.status == 0;
      CAPTURE(outcome.err);
      REQUIRE((finished || outcome.status == 128 + SIGKILL));
      kills -= finished ? 0 : 1;
      CHECK(before_kill >= saved);
      saved = finished_runs();
      CHECK(saved >= before_kill);
    }
    study.check_finishes_like_unbroken();
  }
}

TEST_CASE("kills at random moments lose no saved work") { check_kills(12); }

TEST_CASE("100 kills at random moments lose no saved work", "[.soak]") { check_kills(100); }

TEST_CASE("one rank throwing ends the job with one message") {
  const std::string team = GENERATE(as<std::string>(), "1", "3");
  const int thrower = GENERATE(0, 2);
  const PluginStudy study(1, 2000);
  const Outcome outcome = study.execute(PluginStudy::job(
      3, {"PLUGIN_SPIN=0.00005", "PLUGIN_THROW_AT=900", fmt::format("PLUGIN_RANK={}", thrower)},
      {"--ranks-per-run", team}));
  CAPTURE(outcome.err);
  CHECK(outcome.status != 0);
  CHECK(occurrences(outcome.err, fmt::format("on rank {}: the simulator broke", thrower)) == 1);
  study.check_finishes_like_unbroken();
}

TEST_CASE("no rank ends MPI while the job may yet be aborted") {
  const PluginStudy study(1, 2000, "pso");
  const Words notice = {"LD_PRELOAD=" FINALIZE_NOTICE};
  const Outcome outcome = study.execute(PluginStudy::job(
      3, notice + Words{"PLUGIN_THROW_AT=100", "PLUGIN_RANK=2"}, {"--ranks-per-run", "3"}));
  CHECK_SAYS(outcome.err, "on rank 2: the simulator broke");
  CHECK(occurrences(outcome.err, "a rank ends MPI") == 0);
}

TEST_CASE("a plugin that exits is a failure") {
  const Outcome outcome =
      PluginStudy(1, 100, "pso").execute(PluginStudy::job(0, {"PLUGIN_EXIT_AT=9"}));
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "the plugin ended the process");
}

TEST_CASE("many costly runs need few open files") {
  const PluginStudy study(100, 2, "pso");
  CHECK(study
            .execute(Words{"sh", "-c", "ulimit -n 30; exec \"$@\"", "sh"} +
                     PluginStudy::job(0, {"PLUGIN_SLEEP=0.001"}))
            .status == 0);
}

TEST_CASE("a file system without locks serves") {
  const int error = GENERATE(37, 524);
  const PluginStudy study(2, 100);
  const Words no_locks = {"LD_PRELOAD=" NO_LOCKS, fmt::format("FLOCK_ERRNO={}", error)};
  CHECK(study.execute(PluginStudy::job(2, no_locks, {"--set", "runs=1"})).status == 0);
  CHECK(study.execute(PluginStudy::job(0, no_locks)).status == 0);
  CHECK(study.tally() == 1400);
  study.check_finishes_like_unbroken();
}

TEST_CASE("a second job on one output is turned away") {
  const PluginStudy study(1, 100, "pso");
  Process first(
      PluginStudy::job(0, {"PLUGIN_SIGNAL_AT=60", fmt::format("PLUGIN_SIGNAL={}", SIGSTOP)}),
      study.path());
  study.await_tally(first, 50);
  const Outcome second = study.memeplex({"run", "study.yaml", "--fresh"});
  CHECK(second.status == 1);
  CHECK_SAYS(second.err, "study.h5: another job is working on this output");
  first.signal_all(SIGCONT);
  CHECK(first.wait().status == 0);
  study.check_finishes_like_unbroken();
}

TEST_CASE("two jobs on one output without locks do not corrupt it") {
  const PluginStudy study(3, 2000);
  const Words knobs = {"LD_PRELOAD=" NO_LOCKS, "FLOCK_ERRNO=37", "PLUGIN_SPIN=0.00001"};
  const Words often = {"--checkpoint-every", "0.005"};
  Process first(PluginStudy::job(0, knobs, often), study.path());
  Process second(PluginStudy::job(0, knobs, often), study.path());
  for (Process* job : {&first, &second}) {
    const Outcome outcome = job->wait();
    CAPTURE(outcome.err);
    CHECK(outcome.status == 0);
  }
  CHECK(study.all_tables("study.h5") == study.unbroken_tables());
}

TEST_CASE("without locks a job does not overwrite another study that finished first") {
  const PluginStudy study(1, 100, "pso");
  const Words no_locks = {"LD_PRELOAD=" NO_LOCKS, "FLOCK_ERRNO=37"};
  Process slow(PluginStudy::job(0, no_locks + Words{"PLUGIN_SIGNAL_AT=60",
                                                    fmt::format("PLUGIN_SIGNAL={}", SIGSTOP)}),
               study.path());
  study.await_tally(slow, 50);
  CHECK(study.execute(PluginStudy::job(0, no_locks, {"--set", "seed=2"})).status == 0);
  const std::string others = study.read("study.h5");
  slow.signal_all(SIGCONT);
  CHECK_SAYS(slow.wait().err, "seed was 2 and is now 1");
  CHECK((study.read("study.h5") == others));
}

TEST_CASE("a full disk is a clear error with saved work intact") {
  // In blocks of 512 bytes: too few for the journal, or only for the HDF5 file.
  const auto [runs, blocks] = GENERATE(std::pair(400, 100), std::pair(2, 20));
  const PluginStudy study(runs, 100, "pso");
  const Outcome outcome =
      study.execute(Words{"sh", "-c", fmt::format("ulimit -f {}; exec \"$@\"", blocks), "sh"} +
                    memeplex_on(0) + Words{"run", "study.yaml"});
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "cannot write: File too large");
  CHECK_SAYS(outcome.err, "intact");
  const std::size_t saved = study.rows("study.h5", "runs").size();
  CHECK(saved > 0);
  study.check_finishes_like_unbroken();
  CHECK(study.tally() == 100 * (runs - saved));
}

}  // namespace
}  // namespace memeplex
