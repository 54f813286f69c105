#include "simd/processor.h"
#include "support/jobs.h"

namespace memeplex {
namespace {

void check_layouts(int ranks, const Words& ranks_per_run) {
  const PluginStudy study(2, 1003);
  const std::string expected = study.unbroken_tables();
  for (const std::string& team : ranks_per_run) {
    CAPTURE(ranks, team);
    study.succeed(Words{"run", "study.yaml", "--fresh"} +
                      (team.empty() ? Words() : Words{"--ranks-per-run", team}),
                  ranks);
    CHECK(study.all_tables("study.h5") == expected);
  }
}

TEST_CASE("tables are identical on 1 and 2 and 3 and 5 ranks in every layout") {
  check_layouts(1, {""});
  check_layouts(2, {"", "1", "2"});
  check_layouts(3, {"", "1", "3"});
  check_layouts(5, {"", "1", "2", "5"});
}

TEST_CASE("tables are identical on 16 ranks in every layout") {
  check_layouts(16, {"", "1", "3", "8", "16"});
}

TEST_CASE("tables of the test functions are identical on any ranks and vector target") {
  const Sandbox sandbox;
  const std::string file = MEMEPLEX_SOURCE "/experiments/isfla-table3-shifted.yaml";
  const Words table = {
      "run", file, "-o", "out.h5", "--fresh", "--set", "runs=2", "--set", "budget.iterations=30"};
  sandbox.succeed(table);
  const std::string expected = sandbox.all_tables("out.h5");
  for (const int ranks : {2, 3, 5}) {
    sandbox.succeed(table, ranks);
    CHECK((sandbox.all_tables("out.h5") == expected));
  }
  for (const VectorTarget& target : vector_targets()) {
    const Words on_target = Words{"env", "MEMEPLEX_VECTORS=" + target.name} + memeplex_on(0);
    CHECK_SAYS(sandbox.execute(on_target + Words{"--version"}).out, target.name);
    CHECK(sandbox.execute(on_target + table).status == 0);
    if (target.fused) CHECK((sandbox.all_tables("out.h5") == expected));
  }
}

TEST_CASE("50 tiny runs on 8 ranks give 50 records") {
  const PluginStudy study(50, 10, "pso");
  CHECK(study.execute(PluginStudy::job(8)).status == 0);
  CHECK(study.rows("study.h5", "runs").size() == 50);
  CHECK(study.tally() == 500);
}

TEST_CASE("more ranks than work still ends") {
  const PluginStudy study(1, 3, "{name: sfla, memeplexes: 1, islands: {count: 4}}");
  study.check_finishes_like_unbroken(5);
  CHECK(study.tally() == 3);
  CHECK(study.memeplex({"run", "study.yaml", "--fresh", "--ranks-per-run", "1"}, 5).status == 0);
  CHECK_SAYS(study.succeed({"run", "study.yaml"}, 5).err, "nothing new to run");
}

TEST_CASE("a launcher that starts serial copies is refused") {
  const PluginStudy study(1, 10, "pso");
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE=4", "PMI_SIZE=4", "SLURM_STEP_NUM_TASKS=4"}) {
    const Outcome outcome = study.execute(PluginStudy::job(0, {variable}));
    CHECK(outcome.status == 1);
    CHECK_SAYS(outcome.err, "4 ranks were started, but MPI sees 1");
    CHECK_SAYS(outcome.err, "--mpi=pmix");
  }
  CHECK(study.tally() == 0);
  CHECK(study.execute(PluginStudy::job(0, {"SLURM_NTASKS=4"})).status == 0);
}

}  // namespace
}  // namespace memeplex
