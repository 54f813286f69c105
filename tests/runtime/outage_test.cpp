#include "support/jobs.h"

namespace memeplex {
namespace {

// Its program fails by itself where x < -0.1, and for all points in the calls that `outage` names.
struct LicensedStudy : Sandbox {
  LicensedStudy() {
    write_script("sim", R"sh(echo >> "$0.calls"; n=$(wc -l < "$0.calls"); read from to < "$0.outage"
      if [ $n -ge $from -a $n -le $to ]; then echo "no licence at call $n" >&2; exit 1; fi
      awk '$1 < -0.1 { print "diverged at", $1 > "/dev/stderr"; exit 1 } { print $1 * $1 }')sh");
    write("own.yaml",
          "{budget: {evaluations: 120}, algorithms: {name: pso, population: 12}, problems: "
          "{name: command, run: ./sim, bounds: [[-1, 1]]}}");
  }

  void outage(int from, int to) const {
    write("sim.calls", "");
    write("sim.outage", fmt::format("{} {}\n", from, to));
  }
  std::size_t calls() const { return read("sim.calls").size(); }

  std::string healthy_tables() const {
    outage(0, 0);
    succeed({"run", "own.yaml", "-o", "healthy.h5"});
    return all_tables("healthy.h5");
  }
};

TEST_CASE("an outage stops the job early and the next job ends with the healthy run's bits") {
  const int ranks = GENERATE(0, 3);
  const LicensedStudy study;
  study.outage(41, 9999);
  const Outcome stopped = study.memeplex({"run", "own.yaml", "--checkpoint-every", "0"}, ranks);
  CHECK(stopped.status == 1);
  CHECK_SAYS(stopped.err, "has stopped working");
  CHECK_SAYS(stopped.err, "no licence");
  CHECK(study.calls() < 60);

  study.outage(1, 9999);
  CHECK(study.memeplex({"run", "own.yaml"}, ranks).status == 1);
  CHECK(study.calls() < 15);

  study.outage(0, 0);
  study.succeed({"run", "own.yaml"});
  CHECK(study.calls() < 100);
  CHECK(study.all_tables("own.h5") == study.healthy_tables());
}

TEST_CASE("a moment's outage leaves no trace and points that fail by themselves cost little") {
  const LicensedStudy study;
  const bool at_start = GENERATE(true, false);
  study.outage(at_start ? 1 : 50, at_start ? 1 : 51);
  study.succeed({"run", "own.yaml"});
  CHECK(study.all_tables("own.h5") == study.healthy_tables());
  CHECK(number_in(study.rows("own.h5", "runs").at(0).at("failed_evaluations")) > 3);
  CHECK(study.calls() <= 120 + 10);
}

TEST_CASE("a passing failure at a point that fails anyway is not taken for that point's own") {
  const LicensedStudy study;
  const std::string healthy = study.healthy_tables();
  const Rows rows = study.rows("healthy.h5", "evaluations");
  const auto is_failed = [](const auto& row) { return row.at("status") == "failed"; };
  // Until the first failure, calls and evaluations have the same numbers.
  const auto first = static_cast<int>(std::ranges::find_if(rows, is_failed) - rows.begin()) + 1;
  study.outage(first, first);
  study.succeed({"run", "own.yaml"});
  CHECK(study.rows("own.h5", "evaluations") == rows);
  CHECK(study.all_tables("own.h5") == healthy);
}

TEST_CASE("an outage at the start or in the last calls is not stored") {
  const LicensedStudy study;
  const std::string healthy = study.healthy_tables();
  const bool at_start = GENERATE(true, false);
  study.outage(at_start ? 1 : static_cast<int>(study.calls()) - 1, at_start ? 20 : 9999);
  CHECK(study.memeplex({"run", "own.yaml"}).status == 1);
  study.outage(0, 0);
  study.succeed({"run", "own.yaml"});
  CHECK(study.all_tables("own.h5") == healthy);
}

TEST_CASE("a short outage is noticed even if its failures look like any other") {
  const LicensedStudy study;
  study.write("sim",
              study.read("sim").insert(std::string("#!/bin/sh\n").size(), "exec 2> /dev/null\n"));
  study.outage(60, 67);
  CHECK(study.memeplex({"run", "own.yaml"}).status == 1);
  study.outage(0, 0);
  study.succeed({"run", "own.yaml"});
  CHECK(study.all_tables("own.h5") == study.healthy_tables());
}

TEST_CASE("a program that never works is given up") {
  const LicensedStudy study;
  study.outage(1, 9999);
  const Outcome outcome = study.memeplex({"run", "own.yaml", "--set", "runs=9"});
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "failed at each of its first 50 points");
  CHECK(study.calls() == 52);  // points go out three at a time, and the first is tried twice
}

TEST_CASE("a program that never works is given up with its commonest message") {
  const LicensedStudy study;
  study.write_script("sim", R"sh(echo >> "$0.calls"
    if [ $(wc -l < "$0.calls") -lt 45 ]; then echo no mesh; else echo diverged; fi >&2; exit 1)sh");
  const std::string said = study.memeplex({"run", "own.yaml"}).err;
  CHECK_SAYS(said.substr(said.find("first 50 points")), "no mesh");
}

TEST_CASE("a shard whose runs all failed is a failure") {
  const LicensedStudy study;
  study.outage(1, 9999);
  const Outcome outcome = study.memeplex(
      {"run", "own.yaml", "--set", "runs=2", "--set", "budget.evaluations=3", "--shard", "0/2"});
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "every run of this shard failed");
}

TEST_CASE("a plugin's outage stops the job too") {
  const PluginStudy study(2, 600, "pso");
  const Outcome stopped = study.execute(PluginStudy::job(0, {"PLUGIN_FAIL_FROM=700"}));
  CHECK(stopped.status == 1);
  CHECK_SAYS(stopped.err, "run 2 of pso on plugin at D=9: the objective has stopped working");
  study.check_finishes_like_unbroken();
}

}  // namespace
}  // namespace memeplex
