#include "models/classifier.h"
#include "optimize/fronts/front_optimizer.h"
#include "optimize/optimizer.h"
#include "problems/problem.h"
#include "studies/classification/reduct_entry.h"
#include "studies/study_kind.h"
#include "support/jobs.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

TEST_CASE("help and version and bad usage") {
  const Sandbox sandbox;
  CHECK_SAYS(sandbox.succeed({"--version"}).out, "memeplex 0.");
  CHECK_SAYS(sandbox.succeed({"--help"}).out, "merge");
  CHECK_SAYS(sandbox.succeed({"run", "--help"}).out, "--dry-run");
  CHECK(sandbox.memeplex({}).status == 2);
  CHECK(sandbox.memeplex({"run"}).status == 2);
  CHECK_SAYS(sandbox.memeplex({"run", "absent.yaml"}).err,
             "absent.yaml: cannot read: No such file");
  CHECK_SAYS(sandbox.memeplex({"report", "absent.h5"}).err, "absent.h5: there is no such file");
  sandbox.write("empty.yaml", "# nothing\n");
  CHECK_SAYS(sandbox.memeplex({"run", "empty.yaml"}).err, "holds no settings");
}

TEST_CASE("list and the manual cover everything that is registered") {
  const Sandbox sandbox;
  const std::string all = sandbox.succeed({"list"}).out;
  std::string manual;
  for (const fs::directory_entry& page : fs::directory_iterator(MEMEPLEX_SOURCE "/docs")) {
    if (page.path().extension() == ".md") manual += read_file(page);
  }
  const auto check = [&](const auto& kinds) {
    for (const auto& kind : kinds) {
      CAPTURE(kind.name);
      CHECK_SAYS(all, " " + kind.name + " ");
      CHECK(occurrences(manual, "`" + kind.name + "`") > 0);
      const std::string one = sandbox.succeed({"list", kind.name}).out;
      for (const Option& option : kind.options) {
        CAPTURE(option.name);
        CHECK_SAYS(one, option.help);
        CHECK(occurrences(manual, "`" + option.name + "`") +
                  occurrences(manual, "\n| " + option.name + " ") >
              0);
      }
    }
  };
  check(optimizer_kinds());
  check(front_kinds());
  check(problem_kinds());
  check(study_kinds());
  check(validation_kinds());
  check(reduct_kinds());
  check(classifier_kinds());
  CHECK_SAYS(sandbox.memeplex({"list", "rastrigen"}).err, "did you mean \"rastrigin\"?");
}

TEST_CASE("a dry run estimates the time and writes nothing") {
  const PluginStudy study(30, 1000, "[pso, gwo]");
  const Outcome dry = study.execute(PluginStudy::job(0, {"PLUGIN_SLEEP=0.05"}, {"--dry-run"}));
  CHECK_SAYS(dry.out, "inertia: 0.7298");
  CHECK_SAYS(dry.out, "60 runs in 2 series: 0 saved, 60 to do");
  CHECK_SAYS(dry.out, "Estimate: ");
  CHECK(study.tally() == 1);
  CHECK_FALSE(fs::exists(study / "study.h5"));
  CHECK_FALSE(fs::exists(study / "study.h5.work"));
}

TEST_CASE("a check finds what a job would refuse, and never calls the objective") {
  const PluginStudy study(2, 100, "[pso]");
  CHECK(study.execute(PluginStudy::job(0, {}, {"--check"})).status == 0);
  CHECK(study.tally() == 0);
  CHECK_FALSE(fs::exists(study / "study.h5"));
  CHECK_SAYS(study.execute(PluginStudy::job(0, {}, {"--check", "--set", "algorithms=psoo"})).err,
             "did you mean \"pso\"?");
  CHECK(study.execute(PluginStudy::job(0)).status == 0);
  CHECK_SAYS(study.execute(PluginStudy::job(0, {}, {"--check", "--set", "seed=2"})).err, "--fresh");
}

TEST_CASE("predict takes a folder for its wells") {
  const Sandbox sandbox;
  sandbox.succeed({"run", MEMEPLEX_SOURCE "/experiments/porosity.yaml", "--set", "models=elm"});
  sandbox.succeed({"example", "field"});
  const Outcome all = sandbox.succeed({"predict", "porosity.h5", "field", "-o", "out"});
  CHECK(occurrences(all.out, "elm predicts") == 7);
  CHECK_SAYS(sandbox.read("out/SYNTH-7.las"), "POR_PRED");
  CHECK_SAYS(sandbox.memeplex({"predict", "porosity.h5", "field", "-o", "field"}).err,
             "would be overwritten");
  CHECK_SAYS(sandbox.memeplex({"predict", "porosity.h5", ".", "-o", "out"}).err,
             "has no LAS or CSV files");
}

TEST_CASE("progress in a log file is whole lines with the time left") {
  const PluginStudy study(1, 300, "{name: pso, population: 5}");
  const Outcome outcome = study.execute(PluginStudy::job(0, {"PLUGIN_SLEEP=0.01"}));
  CHECK_SAYS(outcome.err, "0 of 1 run, ");
  CHECK_SAYS(outcome.err, " s left\n");
  CHECK(outcome.err.find_first_of("\r\033") == std::string::npos);
  CHECK(outcome.out == study.succeed({"report", "study.h5"}).out);
}

TEST_CASE("tables have the columns that users script against") {
  const PluginStudy study(1, 10, "pso");
  study.succeed({"run", "study.yaml", "-o", "new/folder/out.h5"});
  CHECK(study.csv("new/folder/out.h5", "runs")
            .starts_with("algorithm,problem,dimension,instance,run,best,error,evaluations,"));
  CHECK(study.csv("new/folder/out.h5", "summary")
            .starts_with("algorithm,problem,dimension,mean,std,best,median,worst,"));
  CHECK_SAYS(study.memeplex({"report", "new/folder/out.h5", "--table", "sumary"}).err,
             "did you mean \"summary\"?");
  const Outcome full = study.execute(Words{"sh", "-c", "exec \"$@\" > /dev/full", "sh"} +
                                     memeplex_on(0) + Words{"report", "new/folder/out.h5"});
  CHECK(full.status == 1);
}

}  // namespace
}  // namespace memeplex
