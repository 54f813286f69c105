// A costly objective: its table of evaluations, what is paid for, and how its runs go on.

#include <set>
#include <span>
#include <sstream>

#include "base/text.h"
#include "support/jobs.h"

namespace memeplex {
namespace {

// Its program notes each line that it gets, and fails where n is 4.
struct CostlyStudy : Sandbox {
  explicit CostlyStudy(const std::string& more = "",
                       const std::string& algorithm = "{name: jso, population: 8}") {
    write_script("sim", R"sh(while read a n law; do echo "$a $n $law" >> "$0.calls"
      [ -e "$0.slow" ] && [ $n = 2 ] && sleep 0.3
      if [ $n = 4 ]; then echo "diverged" >&2; exit 3; fi
      awk "BEGIN { print ($a - 1) ^ 2 + ($n - 2) ^ 2 + (\"$law\" != \"=b\"), $a * $n }"; done)sh");
    write("s.yaml",
          fmt::format("{{budget: {{evaluations: 60}}, algorithms: {}, problems: {{name: command, "
                      "run: ./sim, outputs: [cost, load],"
                      " variables: {{a: {{bounds: [0, 3], step: 0.5, start: 2.5}}, n: {{bounds: "
                      "[1, 5], type: integer, start: 1}}, law: {{choices: [a, =b], start: a}}}},"
                      " constraints: [load <= 2.5, a + n <= 6], {}}}}}",
                      algorithm, more));
  }

  Words calls() const {
    Words lines;
    std::istringstream text(read("sim.calls"));
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return lines;
  }
  // The watch for outages tries a failed point again, and one that worked.
  std::size_t repeated_calls() const {
    Words all = calls();
    std::erase_if(all, [](const std::string& line) {
      return line.find(" 4 ") != std::string::npos || line == "2.5 1 a";
    });
    return all.size() - std::set(all.begin(), all.end()).size();
  }
  double best() const { return number_in(rows("s.h5", "runs").at(0).at("best")); }
};

TEST_CASE("every evaluation is kept and no point is paid for twice") {
  const CostlyStudy study(GENERATE("", "persistent: true"));
  study.succeed({"run", "s.yaml"});
  const Rows rows = study.rows("s.h5", "evaluations");
  REQUIRE(rows.size() == 60);
  CHECK(study.calls().at(0) == "2.5 1 a");
  CHECK(study.repeated_calls() == 0);
  CHECK(study.calls().size() < 50);
  std::set<std::string> statuses;
  for (const auto& row : rows) {
    const double a = number_in(row.at("a")), n = number_in(row.at("n"));
    statuses.insert(row.at("status"));
    CHECK(row.at("status") == (a + n > 6     ? "skipped"
                               : n == 4      ? "failed"
                               : a * n > 2.5 ? "infeasible"
                                             : "ok"));
    if (row.at("status") == "failed")
      CHECK(row.at("reason") == "it ended with exit status 3; it said: diverged");
    if (!row.at("load").empty()) CHECK(number_in(row.at("load")) == a * n);
    CHECK((row.at("law") == "a" || row.at("law") == "'=b"));
  }
  CHECK(statuses.size() == 4);
  for (const std::string& call : study.calls())
    CHECK(number_in(call) + number_in(call.substr(call.find(' '))) <= 6);
  CHECK(study.best() == 0);
  CHECK(study.rows("s.h5", "best").at(0).at("point") == "{a: 1, n: 2, law: =b}");
  CHECK(study.rows("s.h5", "best").at(0).at("outputs") == "{load: 2}");
}

TEST_CASE("the figure of variables has the real values and marks the failures") {
  const CostlyStudy study;
  study.succeed({"run", "s.yaml"});
  study.succeed({"report", "s.h5", "--figures", "figures"});
  std::set<std::string> failed;
  for (const auto& row : parse_csv(study.read("figures/variables-command.csv"))) {
    if (row.at("series") == "failed") failed.insert(row.at("x"));
    if (row.at("series") == "best") CHECK(row.at("y") == "0");
  }
  CHECK(failed.contains("4"));
}

TEST_CASE("a choice of numbers is its number in a formula and a word may stand in quotes") {
  const Sandbox sandbox;
  sandbox.write("s.yaml", R"({budget: {evaluations: 300}, algorithms: jso, problems: {
    name: expression, formula: "-passes", constraints: [passes <= 2, steel == "SS 316L"],
    variables: {passes: {choices: [4, 1, 2.0], start: 2}, steel: {choices: [mild, SS 316L]}}}})");
  sandbox.succeed({"run", "s.yaml"});
  const auto best = sandbox.rows("s.h5", "best").at(0);
  CHECK(best.at("point") == "{passes: 2.0, steel: SS 316L}");
  CHECK(number_in(best.at("best")) == -2);
}

TEST_CASE("a variable that no template has is refused") {
  const Sandbox sandbox;
  sandbox.write("deck", "{{a}} {b}\n");
  sandbox.write("s.yaml",
                "{budget: {evaluations: 9}, problems: {name: command, run: [cat, deck], "
                "templates: deck, variables: {a: [0, 1], b: [0, 1]}}}");
  CHECK_SAYS(sandbox.memeplex({"run", "s.yaml"}).err, "templates: none has {{b}}");
}

TEST_CASE("a persistent command that answers a point twice stops the job") {
  const Sandbox sandbox;
  sandbox.write_script(
      "sim", fmt::format("while read x; do echo 9; {} echo $x; done", GENERATE("", "sleep 0.02;")));
  sandbox.write("s.yaml",
                "{budget: {evaluations: 200}, algorithms: pso, problems: {name: command, "
                "run: ./sim, persistent: true, bounds: [[0, 1]]}}");
  const Outcome outcome = sandbox.memeplex({"run", "s.yaml"});
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "more lines of numbers than it had read points");
}

TEST_CASE("a noisy objective is asked again") {
  const CostlyStudy study("noisy: true");
  study.succeed({"run", "s.yaml"});
  CHECK(study.repeated_calls() > 0);
}

TEST_CASE("pooled runs and islands and memeplexes keep their bits on any ranks") {
  const CostlyStudy study("",
                          "[jso, {name: pso, population: 5, islands: {count: 3, interval: 2}}]");
  study.succeed({"run", "s.yaml", "--set", "runs=2"});
  const Words frogs = {"--set", "problems.constraints=[]", "--set",
                       "algorithms={name: sfla, memeplexes: 3, frogs: 3}"};
  study.succeed(Words{"run", "s.yaml", "-o", "frogs.h5"} + frogs);
  study.succeed({"run", "s.yaml", "--set", "runs=2", "-o", "pool.h5"}, 5);
  study.succeed(Words{"run", "s.yaml", "-o", "frog-pool.h5"} + frogs, 3);
  for (const auto& [one, many] : {std::pair("s.h5", "pool.h5"), {"frogs.h5", "frog-pool.h5"}})
    CHECK(study.all_tables(one) + study.csv(one, "evaluations") ==
          study.all_tables(many) + study.csv(many, "evaluations"));
}

TEST_CASE("a raised budget repeats no evaluation and ends no worse") {
  const std::string algorithm =
      GENERATE("{name: jso, population: 8}", "{name: pso, population: 7}");
  const CostlyStudy study("", algorithm);
  study.succeed({"run", "s.yaml", "--set", "budget.evaluations=25"});
  const Rows first = study.rows("s.h5", "evaluations");
  const double before = study.best();
  const std::string said = study.succeed({"run", "s.yaml"}, 2).err;
  CHECK(occurrences(said, "begins a new search") == occurrences(algorithm, "jso"));
  const Rows all = study.rows("s.h5", "evaluations");
  REQUIRE(all.size() == 60);
  CHECK(std::ranges::equal(first, std::span(all).first(25)));
  CHECK(study.repeated_calls() == 0);
  CHECK(study.best() <= before);
  CHECK_SAYS(study.memeplex({"run", "s.yaml", "--set", "budget.evaluations=30"}).err, "budget was");
  if (algorithm.find("pso") == std::string::npos) return;
  study.succeed({"run", "s.yaml", "-o", "at-once.h5"});
  CHECK(study.all_tables("s.h5") == study.all_tables("at-once.h5"));
}

TEST_CASE("a longer timeout redoes only the runs and points that ran past it") {
  const CostlyStudy study(GENERATE("timeout: 0.1", "timeout: 0.1, persistent: true"));
  study.write("sim.slow", "");
  study.succeed({"run", "s.yaml"});
  CHECK(study.best() > 0);
  fs::remove(study / "sim.slow");
  study.succeed({"run", "s.yaml", "--set", "problems.timeout=30"});
  study.succeed({"run", "s.yaml", "--set", "problems.timeout=30", "-o", "at-once.h5"});
  CHECK(study.all_tables("s.h5") == study.all_tables("at-once.h5"));
}

TEST_CASE("a job that is stopped by its time limit shows what it has found") {
  const CostlyStudy study;
  study.write("sim.slow", "");
  const Words run = {"run",   "s.yaml",
                     "--set", "problems.variables.n={bounds: [2, 2], type: integer}",
                     "--set", "problems.variables.a={bounds: [0, 1], start: 0}"};
  CHECK(study.memeplex(run + Words{"--time-limit", "1.5s"}).status == 75);
  const std::size_t done = study.rows("s.h5", "evaluations").size();
  CHECK((done > 0 && done < 8));
  CHECK(study.rows("s.h5", "best").size() == 1);
  CHECK_FALSE(study.rows("s.h5", "history").empty());
  CHECK(study.rows("s.h5", "runs").empty());
  fs::remove(study / "sim.slow");
  study.succeed(run);
  CHECK(study.repeated_calls() <= 1);
  CHECK_FALSE(fs::exists(study / "s.h5.work"));
}

TEST_CASE("a run ends when it stalls") {
  const CostlyStudy study;
  study.succeed({"run", "s.yaml", "--set", "budget.evaluations=5000", "--set", "stall=30", "--set",
                 "keep=improvements"});
  const Rows rows = study.rows("s.h5", "evaluations");
  const auto best = std::ranges::find_if(rows, [&](const auto& row) {
    return row.at("status") == "ok" && number_in(row.at("cost")) == study.best();
  });
  CHECK((rows.end() - best > 30 && rows.end() - best <= 30 + 8));
}

TEST_CASE("templates and arguments get the values and a choice stays text") {
  const Sandbox sandbox;
  sandbox.write("case/deck", "{{ n }}|{{law}}|{{ 1 }}|{{n}}\n");
  sandbox.write_script(
      "sim",
      R"sh([ "$(cat case/deck)" = '7|$(exit 1) {{n}}|{{ 1 }}|7' ] && [ "$1" = --n=7 ] && echo 1)sh");
  sandbox.write(
      "s.yaml",
      "{budget: {evaluations: 1}, algorithms: pso, problems: {name: command, run: [./sim, "
      "'--n={{n}}'], inputs: case, templates: case/deck,"
      " variables: {n: {bounds: [7, 7], type: integer}, law: {choices: ['$(exit 1) {{n}}']}}}}");
  sandbox.succeed({"run", "s.yaml"});
  CHECK_SAYS(sandbox.read("case/deck"), "{{law}}");
}

TEST_CASE("a wrong count of outputs is refused with its place") {
  const CostlyStudy study;
  const Outcome outcome =
      study.memeplex({"run", "s.yaml", "--set", "problems.outputs=[cost, load, heat]"});
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "problems.outputs: the program's last line has 2 numbers");
  CHECK(study.calls().size() <= 3);
}

TEST_CASE("a persistent command is started once and need not flush") {
  const Sandbox sandbox;
  sandbox.write_script("sim", R"sh(echo >> "$0.starts"; echo '# ready'; exec cut -d ' ' -f 1)sh");
  sandbox.write("s.yaml",
                "{runs: 2, budget: {evaluations: 3000}, algorithms: pso, problems: {name: command, "
                "run: ./sim, persistent: true, timeout: 20, bounds: [[2, 3], [0, 1]]}}");
  sandbox.succeed({"run", "s.yaml"});
  CHECK(sandbox.read("sim.starts").size() == 1);
  for (const auto& row : sandbox.rows("s.h5", "evaluations"))
    REQUIRE(row.at("value") == row.at("x1"));
}

TEST_CASE("a rank keeps at most eight persistent commands running") {
  const Sandbox sandbox;
  // Each answers with the number of them that are running.
  sandbox.write_script("sim", R"sh(echo $$ >> "$0.ids"
while read x; do n=0; for id in $(cat "$0.ids"); do [ -d /proc/$id ] && n=$((n + 1)); done; echo $n; done)sh");
  std::string problems;
  for (int i = 1; i <= 10; ++i) {
    problems += fmt::format(
        "{{name: command, label: p{0}, run: ./sim, persistent: true, bounds: [[0, {0}]]}},", i);
  }
  sandbox.write("s.yaml",
                "{budget: {evaluations: 2}, algorithms: pso, problems: [" + problems + "]}");
  sandbox.succeed({"run", "s.yaml"});
  double most = 0;
  for (const auto& row : sandbox.rows("s.h5", "runs"))
    most = std::max(most, std::stod(row.at("best")));
  CHECK(most == 8);
}

TEST_CASE("quick failures among its first points do not hide that a plugin is costly") {
  const PluginStudy study(1, 12, "{name: pso, population: 12}");
  CHECK(study.execute(PluginStudy::job(0, {"PLUGIN_SLEEP=0.003", "PLUGIN_QUICK_TO=6"})).status ==
        0);
  CHECK(study.rows("study.h5", "evaluations").size() == 12);
}

TEST_CASE("a first call that fails on each rank changes no result") {
  const PluginStudy study(2, 24, "{name: pso, population: 12}");
  REQUIRE(study.execute(PluginStudy::job(0, {"PLUGIN_SLEEP=0.003"})).status == 0);
  const Rows warm = study.rows("study.h5", "evaluations");
  fs::remove(study / "study.h5");
  CHECK(study.execute(PluginStudy::job(6, {"PLUGIN_SLEEP=0.003", "PLUGIN_COLD=1"})).status == 0);
  CHECK(study.rows("study.h5", "evaluations") == warm);
}

TEST_CASE("a slow plugin is found costly and its study says how many ranks it can use") {
  const PluginStudy study(1, 12, "{name: pso, population: 3}");
  const Outcome outcome = study.execute(PluginStudy::job(5, {"PLUGIN_SLEEP=0.01"}));
  CHECK_SAYS(outcome.err,
             "can keep at most 3 ranks busy, and has 5; for more, raise the population of pso");
  CHECK(study.rows("study.h5", "evaluations").size() == 12);
  CHECK(study.tally() <= 12);
}

}  // namespace
}  // namespace memeplex
