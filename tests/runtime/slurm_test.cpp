#include "support/testing.h"

// Slurm is played by variables and a mock sbatch. tests/cluster/slurm.sh has the real one.

namespace memeplex {
namespace {

struct SmallStudy : Sandbox {
  SmallStudy() {
    write("study.yaml", "{runs: 3, budget: {evaluations: 100}, problems: sphere, algorithms: pso}");
  }
  Outcome with(const Words& variables, const Words& arguments) const {
    return execute(Words{"env"} + variables + memeplex_on(0) + arguments);
  }
  // As a task that srun started itself.
  Outcome as_task(const Words& variables, const Words& arguments) const {
    return execute(Words{"env"} + variables +
                   Words{"sh", "-c", R"(SLURM_TASK_PID=$$ exec "$@")", "sh"} + memeplex_on(0) +
                   arguments);
  }
};

// Its sbatch notes its arguments, and runs each job at once with nothing exported.
struct MockCluster : SmallStudy {
  MockCluster() {
    write_script("bin/srun", R"([ "$SLURM_EXPORT_ENV" = ALL ] && shift && exec "$@")");
    write_script("bin/sbatch", R"(
echo "${SBATCH_ARRAY_INX:+--array=$SBATCH_ARRAY_INX }$*" >>submitted
while [ "${1#-}" != "$1" ]; do shift; done
if [ "$1" = /dev/stdin ]; then
  env -i sh "$@" >&2
else
  for task in 0 1 2; do
    env -i PATH="$PATH" SLURM_EXPORT_ENV=NONE SLURM_ARRAY_TASK_ID=$task "$@" >&2
  done
fi
echo 7)");
  }
  Outcome submit(const Words& options, const Words& variables = {}) const {
    return execute(Words{"env", fmt::format("PATH={}/bin:{}", path().string(), std::getenv("PATH")),
                         "MEMEPLEX=" MEMEPLEX_PROGRAM} +
                   variables +
                   Words{MEMEPLEX_SOURCE "/scripts/slurm-array.sh", "3", "study.yaml", "out.h5"} +
                   options);
  }
};

TEST_CASE("a shell under srun --pty is no launch") {
  const SmallStudy study;
  const Words shell = Words{"SLURM_STEP_NUM_TASKS=4", "SLURM_PROCID=0", "SLURM_PTY_PORT=4000"} +
                      GENERATE(Words{}, Words{"PMIX_RANK=0"}, Words{"PMI_SIZE=4", "PMI_RANK=0"});
  CHECK(study.with(shell, {"run", "study.yaml", "--check"}).status == 0);
  CHECK(study.with(shell, {"run", "study.yaml"}).status == 0);
  CHECK(study.rows("study.h5", "runs").size() == 3);
}

TEST_CASE("copies that srun starts are refused even from a terminal") {
  const SmallStudy study;
  const Words step = {"SLURM_STEP_NUM_TASKS=4", "SLURM_PROCID=0", "SLURM_PTY_PORT=4000"};
  CHECK_SAYS(study.as_task(step, {"run", "study.yaml"}).err, "4 ranks were started");
  const Words inherited =
      step + Words{"PMIX_RANK=0", "PMIX_NAMESPACE=slurm.pmix.7.0", "SLURM_STEP_ID=1"};
  CHECK_SAYS(study.as_task(inherited, {"run", "study.yaml"}).err, "4 ranks were started");
  CHECK(study.as_task(step, {"run", "study.yaml", "--check"}).status == 0);
  // A script between them, whose input is a pipe.
  study.write_script("task", R"(SLURM_TASK_PID=$$ "$@"; exit $?)");
  const Outcome wrapped =
      study.execute(Words{"env"} + step + Words{"sh", "-c", R"(: | ./task "$@")", "sh"} +
                    memeplex_on(0) + Words{"run", "study.yaml"});
  CHECK_SAYS(wrapped.err, "4 ranks were started");
}

TEST_CASE("no command silently does nothing on a later task") {
  const SmallStudy study;
  study.succeed({"run", "study.yaml"});
  const Words second = {"SLURM_STEP_NUM_TASKS=2", "SLURM_PROCID=1"};
  CHECK(study.with(second, {"report", "study.h5"}).out ==
        study.succeed({"report", "study.h5"}).out);
  CHECK(study.with(second, {"reprot"}).status == 2);
  CHECK_SAYS(study.as_task(second, {"report", "study.h5"}).err, "leaves this command to rank 0");
  const Outcome launched = study.succeed({"report", "study.h5"}, 2);
  CHECK(launched.out == study.succeed({"report", "study.h5"}).out);
  CHECK_SAYS(launched.err, "rank 1 does nothing");
}

TEST_CASE("a command sees its Slurm job but not the launch") {
  const SmallStudy study;
  study.write_script("simulate", "env >" + (study / "seen").string() + "; echo 1");
  study.write("study.yaml", R"(
budget: {evaluations: 4}
problems: [{name: command, run: [./simulate], bounds: [0, 1], dimension: 2}]
algorithms: [{name: pso, population: 4}]
)");
  const Words job = {"SLURM_JOB_ID=7", "SLURM_CPUS_PER_TASK=2", "SLURM_LOCALID=0"};
  const Words launch = {"SLURM_STEP_ID=0", "SLURM_STEPID=0", "SLURM_STEP_NUM_TASKS=1",
                        "PMIX_RANK=0", "ORTE_SCHIZO_DETECTION=SLURM"};
  REQUIRE(study.with(job + launch, {"run", "study.yaml"}).status == 0);
  for (const std::string& variable : job) CHECK_SAYS(study.read("seen"), variable);
  for (const std::string& variable : launch) CHECK(occurrences(study.read("seen"), variable) == 0);
}

TEST_CASE("an array needs no exported variable and its merge is no array") {
  const MockCluster cluster;
  const Words options =
      GENERATE(Words{"--array=0-2%1"}, Words{"--array", "0-2%1"}, Words{"--arr=0-2%1"},
               Words{"-a", "0-2%1"}, Words{"-a0-2%1"}, Words{"-Qa", "0-2%1"}, Words{});
  const Outcome outcome =
      cluster.submit(options + Words{"--export=NONE"},
                     options.empty() ? Words{"SBATCH_ARRAY_INX=0-2%1"} : Words{});
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  CHECK(cluster.rows("out.h5", "runs").size() == 3);
  const std::string submitted = cluster.read("submitted");
  CHECK(occurrences(submitted, "0-2") == 1);
  CHECK(submitted.find("--array=0-2%1") < submitted.find('\n'));
  CHECK(occurrences(submitted, "--export=NONE") == 2);
}

TEST_CASE("an array of other shards than the study's is not submitted") {
  const MockCluster cluster;
  CHECK_SAYS(cluster.submit({"--array=1-3"}).err, "numbered from 0 to 2");
  CHECK_SAYS(cluster.submit({"-a"}).err, "--array needs the shards");
  CHECK_FALSE(std::filesystem::exists(cluster / "submitted"));
}

}  // namespace
}  // namespace memeplex
