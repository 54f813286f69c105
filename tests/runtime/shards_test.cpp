#include <list>

#include "support/jobs.h"

namespace memeplex {
namespace {

Words shard_files(int shards) {
  Words files;
  for (int shard = 0; shard < shards; ++shard)
    files.push_back(fmt::format("study.shard-{}-of-{}.h5", shard, shards));
  return files;
}

void run_shards(const PluginStudy& study, int shards, const Words& options = {}) {
  std::list<Process> jobs;
  for (int shard = 0; shard < shards; ++shard) {
    jobs.emplace_back(
        PluginStudy::job(0, {}, options + Words{"--shard", fmt::format("{}/{}", shard, shards)}),
        study.path());
  }
  for (Process& job : jobs) CHECK(job.wait().status == 0);
}

TEST_CASE("8 shards started at once merge to the single job's tables") {
  const PluginStudy study(3, 200);
  run_shards(study, 8);
  CHECK(study.tally() == 21 * 200);
  const Words merge = Words{"merge", "-o", "study.h5"} + shard_files(8);

  SECTION("when all are there") {
    study.succeed(merge);
    study.check_finishes_like_unbroken();
    CHECK(study.tally() == 21 * 200);
  }
  SECTION("and a missing shard is named") {
    fs::remove(study / shard_files(8)[5]);
    const Outcome refused = study.memeplex(merge);
    CHECK(refused.status == 1);
    CHECK_SAYS(refused.err, "shard 5/8 is missing");
    CHECK_FALSE(fs::exists(study / "study.h5"));
    CHECK_SAYS(study.succeed(merge + Words{"--partial"}).err, "2 of 21 runs missing");
    study.check_finishes_like_unbroken();
  }
  SECTION("and a part of another study is refused") {
    study.succeed({"run", "study.yaml", "--shard", "5/8", "--fresh", "--set", "seed=2"});
    CHECK_SAYS(study.memeplex(merge).err, "study.shard-5-of-8.h5: is of another study");
  }
  SECTION("and other results are not overwritten") {
    study.succeed({"run", "study.yaml", "--set", "seed=2"});
    CHECK_SAYS(study.memeplex(merge).err, "seed was 2 and is now 1");
    study.succeed(merge + Words{"--fresh"});
    study.check_finishes_like_unbroken();
  }
}

TEST_CASE("more runs or another algorithm compute only what is new in shards too") {
  const PluginStudy study(5, 100, "[pso, ga]");
  run_shards(study, 3);
  const Words more = {"--set", "runs=7", "--set", "algorithms=[gwo, pso, ga]"};
  run_shards(study, 3, more);
  CHECK(study.tally() == 21 * 100);
  study.succeed(Words{"merge", "-o", "study.h5"} + shard_files(3));
  CHECK(study.all_tables("study.h5") == study.unbroken_tables(more));
}

TEST_CASE("shards may outnumber the runs") {
  const PluginStudy study(2, 100, "pso");
  run_shards(study, 4);
  study.succeed(Words{"merge", "-o", "study.h5"} + shard_files(4));
  study.check_finishes_like_unbroken();
}

TEST_CASE("a bad shard is refused") {
  const PluginStudy study(1, 10, "pso");
  for (const char* shard : {"8/8", "1", "a/2", "0/0", "1/2/3", "1/"}) {
    CHECK_SAYS(study.memeplex({"run", "study.yaml", "--shard", shard}).err,
               "write I/N, with I from 0 to N - 1");
  }
}

}  // namespace
}  // namespace memeplex
