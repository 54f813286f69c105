#include <csignal>

#include "store/saved_work.h"
#include "support/jobs.h"

namespace memeplex {
namespace {

constexpr int kStoppedStatus = 75;

TEST_CASE("stop on 4 ranks and on 2 and then resume: equal to the unbroken study") {
  const PluginStudy study(1, 3000);
  for (const auto& [ranks, team] : {std::pair(4, "4"), {2, "1"}, {3, "3"}}) {
    // Only the last rank hears of the stop.
    const Words knobs = {"PLUGIN_SIGNAL_AT=1100", fmt::format("PLUGIN_RANK={}", ranks - 1),
                         "PLUGIN_SPIN=0.00002"};
    const Outcome stopped =
        study.execute(PluginStudy::job(ranks, knobs, {"--ranks-per-run", team}));
    CHECK(stopped.status == kStoppedStatus);
    CHECK_SAYS(stopped.err, "the same command goes on");
  }
  study.check_finishes_like_unbroken(2);
}

TEST_CASE("each stop signal saves the state and repeats no evaluation") {
  const int signal = GENERATE(SIGUSR1, SIGTERM, SIGINT, SIGHUP);
  const PluginStudy study(2, 5000, "isfla");
  const Outcome stopped = study.execute(
      PluginStudy::job(0, {"PLUGIN_SIGNAL_AT=7000", fmt::format("PLUGIN_SIGNAL={}", signal)}));
  CHECK(stopped.status == kStoppedStatus);
  CHECK(study.tally() < 7500);

  const Outcome report = study.succeed({"report", "study.h5"});
  CHECK_SAYS(report.err, "unfinished, with 1 of 2 runs missing: 1 of isfla on plugin at D=9");
  study.check_finishes_like_unbroken();
  CHECK(study.tally() == 10000);
}

TEST_CASE("a long run is saved at intervals") {
  const PluginStudy study(1, 5000, "pso");
  const Words killed_late = {"PLUGIN_SIGNAL_AT=4001", "PLUGIN_SIGNAL=9"};
  CHECK(study.execute(PluginStudy::job(0, killed_late, {"--checkpoint-every", "0"})).status ==
        128 + SIGKILL);

  SECTION("and goes on from there") {
    study.check_finishes_like_unbroken();
    CHECK(study.tally() == 5000);
  }
  SECTION("and is redone if its checkpoint is cut in half") {
    const fs::path state = files_in(study / "study.h5.work", ".state").at(0);
    fs::resize_file(state, fs::file_size(state) / 2);
    CHECK_SAYS(study.execute(PluginStudy::job(0)).err, ".state is cut short or damaged");
    CHECK(study.tally() == 9000);
    study.check_finishes_like_unbroken();
  }
  SECTION("and is not overwritten by another study") {
    CHECK_SAYS(study.memeplex({"run", "study.yaml", "--set", "seed=2"}).err,
               "seed was 1 and is now 2");
  }
}

TEST_CASE("every finished batch of a costly objective outlives a kill") {
  const PluginStudy study(
      1, 300, "{name: isfla, memeplexes: 4, frogs: 5, islands: {count: 2, interval: 2}}");
  {
    Process job(PluginStudy::job(4, {"PLUGIN_SLEEP=0.025"}), study.path());
    study.await_tally(job, 150);
  }
  REQUIRE(study.tally() < 300);
  study.check_finishes_like_unbroken(3);
  // A batch of two that each rank had just finished may not have reached rank 0.
  CHECK(study.tally() <= 300 + 4 * 2);
}

TEST_CASE("ranks that keep values to themselves give them up on a stop") {
  const PluginStudy study(24, 200, "{name: pso, population: 10}");
  const Words knobs = {"PLUGIN_SPIN=0.0002", "PLUGIN_SIGNAL_AT=155"};
  const Outcome stopped = study.execute(PluginStudy::job(12, knobs, {"--ranks-per-run", "1"}));
  CHECK(stopped.status == kStoppedStatus);
  study.check_finishes_like_unbroken();
  CHECK(study.tally() == 24 * 200);
}

TEST_CASE("a stop that also kills the command is no failed evaluation") {
  const Sandbox sandbox;
  sandbox.write_script(
      "program",
      R"(echo >> "$0.calls"; [ $(wc -l < "$0.calls") = 13 ] && touch "$0.waits" && sleep 60; cut -d ' ' -f 1)");
  sandbox.write("own.yaml",
                "{budget: {evaluations: 30}, algorithms: {name: pso, population: 10}, problems: "
                "{name: command, run: ./program, bounds: [[0, 1], [0, 1]]}}");
  Process job(memeplex_on(0) + Words{"run", "own.yaml"}, sandbox.path());
  while (job.running() && !fs::exists(sandbox / "program.waits")) sleep_seconds(0.005);
  job.signal_all(SIGTERM);
  CHECK(job.wait().status == kStoppedStatus);

  sandbox.succeed({"run", "own.yaml"});
  CHECK(sandbox.read("program.calls").size() ==
        1 + number_in(sandbox.rows("own.h5", "timings").at(0).at("calls")));
  sandbox.succeed({"run", "own.yaml", "-o", "unbroken.h5"});
  CHECK(sandbox.all_tables("own.h5") == sandbox.all_tables("unbroken.h5"));
}

TEST_CASE("a stop under --fresh does not advise discarding the work") {
  const PluginStudy study(1, 5000, "pso");
  CHECK_SAYS(study.execute(PluginStudy::job(0, {"PLUGIN_SIGNAL_AT=70"}, {"--fresh"})).err,
             "the command without --fresh goes on");
}

TEST_CASE("an edit that changes no value keeps saved work") {
  const PluginStudy study(1, 100, "pso");
  study.succeed({"run", "study.yaml"});
  CHECK_SAYS(study
                 .succeed({"run", "study.yaml", "--set", "problems.batch=1", "--set",
                           "problems.bounds=[-5.0, 5e0]"})
                 .err,
             "nothing new to run");
}

TEST_CASE("runs that failed throughout are tried again") {
  const Sandbox sandbox;
  sandbox.write_script("program", "test -e \"$0.licence\" && cat");
  sandbox.write("own.yaml",
                "{budget: {evaluations: 3}, algorithms: pso, problems: {name: command, run: "
                "./program, bounds: [[0, 1]]}}");
  CHECK(sandbox.memeplex({"run", "own.yaml"}).status == 1);
  sandbox.write("program.licence", "");
  sandbox.succeed({"run", "own.yaml"});
  CHECK(sandbox.rows("own.h5", "runs").at(0).at("status") == "ok");
}

TEST_CASE("a file that changes under a job stops it before anything is mixed") {
  const Sandbox sandbox;
  sandbox.write_script("program", R"(echo >> "$0.deck"; cat)");
  sandbox.write("program.deck", "");
  sandbox.write("own.yaml",
                "{budget: {evaluations: 50}, algorithms: pso, problems: {name: command, run: "
                "[./program, program.deck], bounds: [[0, 1]]}}");
  CHECK_SAYS(sandbox.memeplex({"run", "own.yaml"}).err, "program.deck changed while the job ran");
  CHECK(sandbox.rows("own.h5", "runs").empty());
}

TEST_CASE("more runs or another algorithm compute only what is new") {
  const PluginStudy study(2, 100, "[pso]");
  study.execute(PluginStudy::job(0));
  const Words more = {"--set", "runs=3", "--set", "algorithms=[gwo, {name: pso, label: swarm}]"};
  CHECK_SAYS(study.execute(PluginStudy::job(2, {}, more)).err, "4 runs to do");
  CHECK(study.tally() == 600);
  CHECK(study.all_tables("study.h5") == study.unbroken_tables(more));

  const auto written = fs::last_write_time(study / "study.h5");
  CHECK_SAYS(study.execute(PluginStudy::job(0, {}, more)).out, "swarm");
  CHECK(fs::last_write_time(study / "study.h5") == written);
}

TEST_CASE("changed settings or files never reuse or overwrite results") {
  const PluginStudy study(2, 100, "[pso]");
  study.write("data.txt", "1");
  const auto run = [&](const Words& more) {
    return study.memeplex(Words{"run", "study.yaml", "--set", "problems.inputs=data.txt"} + more);
  };
  run({});
  const std::string before = study.read("study.h5");
  CHECK_SAYS(run({"--set", "algorithms.pso.c1=2"}).err,
             "study.h5 holds work on pso on plugin at D=9, but algorithm.c1 was 1.49618 and is now "
             "2; choose another output with -o, or discard it with --fresh");
  CHECK_SAYS(run({"--set", "budget.iterations=9"}).err,
             "budget was {evaluations: 100} and is now {iterations: 9}");
  CHECK_SAYS(run({"--set", "runs=1"}).err, "only 1 run");
  CHECK_SAYS(run({"--set", "algorithms=ga"}).err, "no longer has it");
  study.write("data.txt", "2");
  CHECK_SAYS(run({}).err, "the file data.txt has changed");
  CHECK(run({"--fresh", "--set", "runs=none"}).status == 1);
  CHECK((study.read("study.h5") == before));
  CHECK_SAYS(run({"--fresh"}).err, "2 runs to do");

  CHECK_SAYS(run({"-o", "data.txt"}).err, "not a memeplex results file");
  CHECK(study.read("data.txt") == "2");
  CHECK_SAYS(run({"-o", "study.yaml", "--fresh"}).err, "is the experiment file");
  CHECK_SAYS(run({"-o", ".", "--fresh"}).err, "is not a file");
}

}  // namespace
}  // namespace memeplex
