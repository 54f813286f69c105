// What an output may replace, and when.

#include <csignal>
#include <list>

#include "store/saved_work.h"
#include "support/jobs.h"

namespace memeplex {
namespace {

const Words kFullDisk = {"sh", "-c", "ulimit -f 8; exec \"$@\"", "sh"};
const Words kLocalLocks = {"LD_PRELOAD=" NO_LOCKS, "FLOCK_ERRNO=0"};

TEST_CASE("what --fresh replaces stays until its replacement is whole") {
  const PluginStudy study(2, 100, "pso");
  study.succeed({"run", "study.yaml"});
  const std::string before = study.read("study.h5");
  const Words other = {"--set", "seed=2"};

  SECTION("on a full disk") {
    for (const Words& command :
         {Words{"merge", "study.h5", "-o", "study.h5"}, {"run", "study.yaml"}})
      CHECK(study.execute(kFullDisk + memeplex_on(0) + command + Words{"--fresh"}).status == 1);
    CHECK((study.read("study.h5") == before));
  }
  SECTION("and after a stop or a kill") {
    const int signal = GENERATE(SIGTERM, SIGKILL);
    study.execute(PluginStudy::job(0,
                                   {"PLUGIN_SIGNAL_AT=20", fmt::format("PLUGIN_SIGNAL={}", signal)},
                                   other + Words{"--fresh"}));
    CHECK((study.read("study.h5") == before));
    CHECK_SAYS(study.succeed({"report", "study.h5"}).err, "unfinished");
    study.succeed(Words{"run", "study.yaml"} + other);
    CHECK(study.all_tables("study.h5") == study.unbroken_tables(other));
    CHECK_FALSE(fs::exists(study / "study.h5.work"));
  }
}

TEST_CASE("no output replaces a file of another kind") {
  const Sandbox sandbox;
  std::string table = "x,y\n";
  for (int i = 0; i < 40; ++i) table += fmt::format("{},{}\n", i, i * i % 17);
  for (const char* name : {"distributions.csv", "new/distributions.csv"})
    sandbox.write(name, table);
  const std::string experiment =
      "{study: regression, data: {files: distributions.csv, target: y}, models: ridge}";
  sandbox.write("s.yaml", experiment);
  sandbox.succeed({"run", "s.yaml"});
  for (const Words& command : {Words{"run", "s.yaml", "-o", "distributions.csv"},
                               {"merge", "s.h5", "-o", "distributions.csv"},
                               {"report", "s.h5", "--html", "distributions.csv"},
                               {"report", "s.h5", "--html", "s.yaml"},
                               {"report", "s.h5", "--figures", "."},
                               {"predict", "s.h5", "new/distributions.csv", "-o", "."}}) {
    const Outcome outcome = sandbox.memeplex(command + Words{"--fresh"});
    CHECK(outcome.status == 1);
    CHECK_SAYS(outcome.err, "never replaced");
  }
  CHECK(sandbox.read("distributions.csv") == table);
  CHECK(sandbox.read("s.yaml") == experiment);
}

TEST_CASE("an output that cannot be written is refused before any work") {
  const PluginStudy study(1, 10, "pso");
  study.succeed({"run", "study.yaml"});
  fs::permissions(study / "study.h5", fs::perms::owner_read);
  for (const Words& more : {Words{"--check"}, Words{}}) {
    CHECK_SAYS(study.execute(PluginStudy::job(0, {}, more + Words{"--set", "runs=2"})).err,
               "read-only");
    CHECK_SAYS(study.execute(PluginStudy::job(0, {}, more + Words{"-o", "study.yaml/a.h5"})).err,
               "Not a directory");
  }
  CHECK(study.tally() == 0);
}

TEST_CASE("a plugin that changes folder does not move the results") {
  const PluginStudy study(1, 100, "pso");
  fs::create_directory(study / "scratch");
  study.succeed({"run", "study.yaml", "--set", "problems.parameters.CHDIR=1"});
  CHECK(fs::exists(study / "study.h5"));
  CHECK(fs::is_empty(study / "scratch"));
}

TEST_CASE("a plugin that crashes says so") {
  const Outcome outcome =
      PluginStudy(1, 100, "pso")
          .execute(PluginStudy::job(
              0, {"PLUGIN_SIGNAL_AT=9", fmt::format("PLUGIN_SIGNAL={}", SIGSEGV)}));
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "test_plugin.so: the plugin crashed with a segmentation fault");
}

TEST_CASE("where locks are local to a node a second job is still turned away") {
  const PluginStudy study(1, 1000, "{name: pso, population: 5}");
  Process first(PluginStudy::job(0, kLocalLocks + Words{"PLUGIN_SLEEP=0.1"}), study.path());
  study.await_tally(first, 5);
  if (GENERATE(false, true))
    study.write(files_in(study / "study.h5.work", ".lease").at(0), "another-node 1 1\n");
  CHECK_SAYS(study.execute(PluginStudy::job(0, kLocalLocks)).err, "another job is working");
  CHECK(files_in(study / "study.h5.work", ".journal").size() == 1);
}

TEST_CASE("the lease of a job that died on another node runs out") {
  const PluginStudy study(1, 10, "pso");
  study.write("study.h5.work/0.lease", "another-node 1 1\n");
  fs::last_write_time(study / "study.h5.work/0.lease",
                      fs::file_time_type::clock::now() - std::chrono::minutes(1));
  study.check_finishes_like_unbroken();
}

TEST_CASE("jobs that start together each finish or are turned away") {
  const PluginStudy study(1, 10, "pso");
  std::list<Process> jobs;
  for (int job = 0; job < 60; ++job) jobs.emplace_back(PluginStudy::job(0), study.path());
  for (Process& job : jobs) {
    const Outcome outcome = job.wait();
    CHECK_SAYS(outcome.err, outcome.status == 0 ? "the results are in" : "another job is working");
  }
  CHECK(study.tally() == 10);
}

}  // namespace
}  // namespace memeplex
