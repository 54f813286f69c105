#include <csignal>

#include "support/optimizing.h"

namespace memeplex {
namespace {

struct ScriptObjective {
  explicit ScriptObjective(const std::string& body, const std::string& more = "run: [./program]") {
    sandbox.write_script("program", body);
    objective = problem_from("command", "{bounds: [-5, 5], " + more + "}", 2, sandbox.path())
                    .make(Stop::never());
  }

  double value() const {
    Points point(1, 2);
    point[0][0] = 0.1;
    point[0][1] = -2e-7;
    double value = 0;
    objective->evaluate(point.batch(), Evaluations(std::span(&value, 1), std::span(&complaint, 1)));
    return value;
  }

  Sandbox sandbox;
  std::unique_ptr<Objective> objective;
  mutable std::string complaint;
};

TEST_CASE("a command reads the exact point and answers on its last line") {
  CHECK(ScriptObjective("read a b; echo starting; echo $b; echo").value() == -2e-7);
  CHECK(ScriptObjective("seq 100000; printf ' 1.5D+01\\r\\n'").value() == 15);
}

TEST_CASE("a command's arguments meet no shell") {
  const ScriptObjective command(R"(test "$1" = '$(exit 1); *' && cat "$2" > /dev/null && echo $#)",
                                R"(run: [./program, '$(exit 1); *', program])");
  CHECK(command.value() == 2);
}

TEST_CASE("a command finds its inputs in its folder") {
  CHECK(ScriptObjective("wc -l < program", "run: ./program, inputs: [program]").value() == 2);
}

TEST_CASE("each evaluation has an empty folder that is then removed") {
  const ScriptObjective command("ls | wc -l; touch litter; pwd > \"$0.folder\"");
  CHECK(command.value() == 0);
  CHECK(command.value() == 0);
  CHECK_FALSE(std::filesystem::exists(trim(command.sandbox.read("program.folder"))));
}

TEST_CASE("a failed evaluation says why") {
  const auto why = [](const std::string& body) {
    const ScriptObjective command(body);
    CHECK(std::isnan(command.value()));
    return command.complaint;
  };
  CHECK_SAYS(why("echo 1; echo no licence >&2; exit 3"), "exit status 3; it said: no licence");
  CHECK_SAYS(why("echo value = 3"), "its last line was \"value = 3\"");
  CHECK_SAYS(why("kill -ABRT $$"), "signal 6");
}

TEST_CASE("a persistent command's endless answer is cut off") {
  const ScriptObjective command("yes x | tr -d '\\n'", "run: [./program], persistent: true");
  CHECK(std::isnan(command.value()));
  CHECK_SAYS(command.complaint, "xxx");
  CHECK(command.complaint.size() < 1000);
}

TEST_CASE("a time-out ends the command and what it started") {
  const ScriptObjective command("(sleep 1; touch \"$0.survived\") & sleep 60",
                                "run: [./program], timeout: 0.2");
  CHECK(std::isnan(command.value()));
  CHECK_SAYS(command.complaint, "timeout of 0.2 s");
  sleep_seconds(1.2);
  CHECK_FALSE(std::filesystem::exists(command.sandbox / "program.survived"));
}

TEST_CASE("a command that cannot start is refused") {
  CHECK_SAYS(refusal([] { ScriptObjective("", "run: python3 model.py"); }), "there is no shell");
  CHECK_SAYS(refusal([] { ScriptObjective("", "run: [./absent]"); }), "run[0]: ");
  CHECK_SAYS(refusal([] { ScriptObjective("", "run: [" MEMEPLEX_SOURCE "/CMakeLists.txt]"); }),
             "chmod +x");
}

TEST_CASE("a program that writes a fixed file name is not mixed up on 4 ranks") {
  const Sandbox sandbox;
  sandbox.write_script("model/program",
                       "cat > input.txt; sleep 0.002; awk '{ print $1 * $1 + $2 }' input.txt");
  sandbox.write("model/own.yaml",
                "{runs: 2, budget: {evaluations: 60}, algorithms: {name: pso, population: 12},"
                " problems: {name: command, run: [./program], bounds: [[-1, 1], [2, 3]]}}");
  sandbox.succeed({"run", "model/own.yaml", "-o", "one.h5"});
  const Outcome shared = sandbox.succeed({"run", "model/own.yaml", "-o", "four.h5"}, 4);
  CHECK_SAYS(shared.err, "on 4 ranks");
  CHECK(sandbox.all_tables("four.h5") == sandbox.all_tables("one.h5"));
}

}  // namespace
}  // namespace memeplex
