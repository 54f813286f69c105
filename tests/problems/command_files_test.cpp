// What a command may do to the user's files, and which changes to them make another objective.

#include "base/files.h"
#include "base/text.h"
#include "support/testing.h"

namespace memeplex {
namespace {

struct Simulator : Sandbox {
  void use(const std::string& problem, int evaluations = 12) const {
    write("own.yaml",
          fmt::format("{{budget: {{evaluations: {}}}, algorithms: {{name: pso, "
                      "population: 6}}, problems: {{name: command, bounds: [[1, 2]], {}}}}}",
                      evaluations, problem));
  }
  Outcome run(const Words& more = {}, int ranks = 0) const {
    return execute(Words{"env", "PATH=" + (*this / "bin").string() + ":" + std::getenv("PATH")} +
                   memeplex_on(ranks) + Words{"run", "own.yaml"} + more);
  }
  double best() const { return number_in(rows("own.h5", "runs").at(0).at("best")); }
};

TEST_CASE("a command rewrites only its own copies") {
  const Simulator model;
  model.write_script("sim", R"sh(for f in deck.in mesh/a/grid ../far "$2" "${3#*=}" "$4/state"; do
    test "$(cat "$f")" = original || exit 1; echo spoilt > "$f"; done; cat)sh");
  const Words files = {"case/deck.in", "case/mesh/a/grid", "far", "case/result.txt",
                       "deck",         "case/folder/state"};
  for (const std::string& file : files) model.write(file, "original");
  model.write("case/own.yaml",
              fmt::format("{{budget: {{evaluations: 12}}, algorithms: pso, problems: {{name: "
                          "command, bounds: [[1, 2]], inputs: [deck.in, mesh/, ../far], run: "
                          "[../sim, -o, result.txt, '--deck={}', ./folder]}}}}",
                          (model / "deck").string()));
  model.succeed({"run", "case/own.yaml", "--dry-run"});
  model.succeed({"run", "case/own.yaml"}, 2);
  CHECK(model.rows("own.h5", "runs").at(0).at("failed_evaluations") == "0");
  for (const std::string& file : files) CHECK(model.read(file) == "original");
}

TEST_CASE("ranks do not share a case folder") {
  const Simulator model;
  model.write_script("case/Allrun", R"(cd "${0%/*}"; cat > x; sleep 0.005; cat x)");
  model.use("run: [./case/Allrun, ./case]", 30);
  REQUIRE(model.run({"--ranks-per-run", "3"}, 3).status == 0);
  CHECK(model.best() == number_in(model.rows("own.h5", "points").at(0).at("x")));
  CHECK_FALSE(fs::exists(model / "case/x"));
}

TEST_CASE("a script that works where it lies or rewrites a script does so on copies") {
  const Simulator model;
  for (const char* script : {"Allrun", "case/Allrun"})
    model.write_script(script, "cd \"$(dirname \"$0\")\"\necho 2 >> deck; wc -l < deck");
  model.write_script("edit", "echo '# 2' >> $1; test -e helper.py && wc -l < $1");
  for (const char* deck : {"deck", "case/deck", "params.py"}) model.write(deck, "import helper\n");
  model.write("helper.py", "");
  model.use("run: " +
            GENERATE(as<std::string>(), "./Allrun", "[sh, case/Allrun]", "[./edit, params.py]"));
  REQUIRE(model.run().status == 0);
  CHECK(model.best() == 2);
  CHECK(model.read("deck") + model.read("case/deck") + model.read("params.py") ==
        "import helper\nimport helper\nimport helper\n");
}

TEST_CASE("links are shared even within a folder that is copied") {
  const Simulator model;
  model.write_script("sim", "test -L case/mesh && test ! -L case/deck && cat case/mesh");
  model.write("case/mesh", "7");
  model.write("case/deck", "");
  model.use("run: [./sim, case], links: case/mesh");
  REQUIRE(model.run().status == 0);
  CHECK(model.best() == 7);
  model.write("case/mesh", "8");
  CHECK_SAYS(model.run().err, "the file case/mesh has changed");
}

TEST_CASE("a change to any code or deck of a command is noticed") {
  const Simulator model;
  model.write_script("bin/solver", "cat");
  model.write_script("wrapper", R"sh(. "$(dirname "$0")/lib/steps.sh")sh");
  model.write("lib/steps.sh", "solver\n");
  model.write("deck", "1\n");
  model.write_script("tools/inner", "cat");
  model.write("setenv", "BIN=$HERE/tools\n$BIN/inner\n");
  model.write_script("sourcing", "HERE=${0%/*}\n. $HERE/setenv");
  model.write("model.py", "cat\nexit\nimport numpy, helper\nfrom pkg import part\n# plot");
  model.write("helper.py", "import deeper\n");
  for (const char* file : {"deeper.py", "pkg/part.py", "plot.py"}) model.write(file, "");
  const auto [run, changed] =
      GENERATE(table<std::string, std::string>({{"solver", "bin/solver"},
                                                {"./wrapper", "lib/steps.sh"},
                                                {"./wrapper", "bin/solver"},
                                                {"./sourcing", "setenv"},
                                                {"./sourcing", "tools/inner"},
                                                {"[timeout, 9, solver]", "bin/solver"},
                                                {"[solver, --deck=HERE/deck]", "deck"},
                                                {"[sh, model.py]", "deeper.py"},
                                                {"[sh, model.py]", "pkg/part.py"}}));
  std::string words = run;
  replace_all(words, "HERE", model.path().string());
  model.use("run: " + words);
  REQUIRE(model.run().status == 0);
  model.write("plot.py", "# it is not imported");
  CHECK_SAYS(model.run().err, "nothing new to run");
  model.write(changed, model.read(changed) + "\n# changed");
  const Outcome refused = model.run({"--set", "runs=2"});
  CHECK(refused.status == 1);
  CHECK_SAYS(refused.err, fs::path(changed).filename().string() + " has changed");
}

TEST_CASE("moving a script or changing the timeout keeps saved work") {
  const Simulator model;
  model.write("sim.sh", "cat");
  model.use("run: [sh, sim.sh], timeout: 50");
  REQUIRE(model.run().status == 0);
  fs::create_directory(model / "code");
  fs::rename(model / "sim.sh", model / "code/model.sh");
  model.use("run: [sh, code/model.sh], timeout: 90");
  CHECK_SAYS(model.run({"--set", "runs=2"}).err, "1 run to do");
  CHECK_SAYS(model.run({"--set", "runs=2"}).err, "nothing new to run");
  CHECK_SAYS(model.run({"--set", "runs=2", "--set", "problems.optimum=0"}).err,
             "but problem.optimum was absent and is now 0;");
}

}  // namespace
}  // namespace memeplex
