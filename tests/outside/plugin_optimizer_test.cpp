#include "base/files.h"
#include "base/text.h"
#include "support/testing.h"

namespace memeplex {
namespace {

struct ClimberStudy : Sandbox {
  explicit ClimberStudy(const char* library = EXAMPLE_OPTIMIZER) {
    fs::copy_file(library, *this / "libclimber.so");
    fs::copy_file(MEMEPLEX_SOURCE "/experiments/own/climber.yaml", *this / "s.yaml");
  }
};

TEST_CASE("the example optimiser plugin solves the sphere alike on any ranks") {
  const ClimberStudy study;
  study.succeed({"run", "s.yaml"});
  study.succeed({"run", "s.yaml", "-o", "shared.h5", "--ranks-per-run", "2"}, 4);
  CHECK(study.all_tables("s.h5") == study.all_tables("shared.h5"));
  const auto summary = study.rows("s.h5", "summary").at(0);
  CHECK(summary.at("algorithm") == "climber");
  CHECK(summary.at("evaluations") == "2000");
  CHECK(number_in(summary.at("worst")) < 1e-10);
}

TEST_CASE("an optimiser plugin steers a costly objective's runs side by side") {
  const ClimberStudy study;
  const Words costly = {
      "run",   "s.yaml",
      "--set", "budget.evaluations=20",
      "--set", "problems={name: command, run: [cut, -d, ' ', -f1], bounds: [0, 1]}"};
  study.succeed(costly);
  study.succeed(costly + Words{"-o", "shared.h5"}, 3);
  CHECK(study.csv("s.h5", "evaluations") == study.csv("shared.h5", "evaluations"));
}

TEST_CASE("an unfit optimiser plugin is refused with its cause") {
  CHECK_SAYS(ClimberStudy()
                 .memeplex({"run", "s.yaml", "--set", "algorithms.climber.parameters.step=0"})
                 .err,
             "the plugin refuses: the only parameter is step");
  CHECK_SAYS(ClimberStudy(EXAMPLE_PLUGIN).memeplex({"run", "s.yaml"}).err,
             "library: exports no memeplex_optimizer_start");
}

TEST_CASE("an optimiser plugin that goes wrong is named and saved work is kept") {
  const auto [fault, message] =
      GENERATE(std::pair("crash", "the plugin aborted"), std::pair("nothing", "ask gave no points"),
               std::pair("nan", "ask gave NaN as coordinate 1 of point 1"),
               std::pair("flood", "ask gave more than"));
  const ClimberStudy study(FAULTY_OPTIMIZER);
  study.succeed({"run", "s.yaml", "--set", "runs=1"});
  const Outcome outcome = study.execute(Words{"env", std::string("FAULT=") + fault} +
                                        memeplex_on(0) + Words{"run", "s.yaml"});
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, std::string("libclimber.so: ") + message);
  CHECK(study.rows("s.h5", "runs").size() >= 4);
}

TEST_CASE("a batch of more than 500 million numbers is refused before it is read") {
  const ClimberStudy study(FAULTY_OPTIMIZER);
  const Outcome outcome = study.execute(Words{"env", "FAULT=wide"} + memeplex_on(0) +
                                        Words{"run", "s.yaml", "--set", "dimension=100"});
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "libclimber.so: ask gave more than 500,000,000 numbers at once");
}

}  // namespace
}  // namespace memeplex
