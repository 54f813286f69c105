#include "studies/study_kind.h"
#include "support/testing.h"

namespace memeplex {
namespace {

// A good study in which each of `lines` replaces the line with its key, or else comes last.
std::string study_with(const Words& lines) {
  Words all = {"budget: {evaluations: 10}", "problems: sphere", "algorithms: pso"};
  for (const std::string& line : lines) {
    const auto same_key = std::ranges::find_if(all, [&](const std::string& old) {
      return old.starts_with(line.substr(0, line.find(':') + 1));
    });
    (same_key == all.end() ? all.emplace_back() : *same_key) = line;
  }
  std::string text;
  for (const std::string& line : all) text += line + "\n";
  return text;
}

TEST_CASE("a bad setting is refused with its file and line and key and remedy") {
  const std::string formula = "problems: {name: expression, formula: x1, ";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"algorithms:\n - gwo\n - name: pso\n   inertya: 1",
       R"(test.yaml:6: algorithms[1]: pso has no option "inertya"; did you mean "inertia"?)"},
      {"algorithms: [{name: pso, lable: a}]", "did you mean \"label\"?"},
      {"algorithms: [isfal]",
       R"(test.yaml:3: algorithms[0]: there is no algorithm "isfal"; did you mean "isfla"?)"},
      {"algorithms: []", "algorithms: is empty"},
      {"algorithms: [pso, PSO]",
       "algorithms[1]: algorithms[0] is also called \"pso\"; give one of them its own label"},
      {"algorithms: [{population: 3}]", "must be a name, or a map"},
      {"algorithms: {name: gwo, population: 2}",
       "algorithms.population: must be a whole number from 3 to"},
      {"algorithms: {name: sfla, max_step: -1}", "must be a positive length"},
      {"algorithms: {name: sfla, memeplexes: 1e6, frogs: 1e6}", "the limit is 10000000"},
      {"algorithms: {name: isfla, roulette: rnak}", "did you mean \"rank\"?"},
      {"algorithms: {name: pso, inertia: .nan}", "must be a finite number"},
      {"algorithms: {name: pso, sweep: {c1: [1, x]}}",
       "test.yaml:3: algorithms.c1: must be a finite number, not \"x\""},
      {"algorithms: {name: pso, c1: 1, sweep: {c1: [1]}}", "both swept and set"},
      {"algorithms: {name: pso, islands: 4}", "algorithms.islands: must be a map"},
      {"algorithms: {name: pso, islands: {interval: 4}}", "islands needs \"count\""},
      {"algorithms: {name: pso, islands: {count: 2, migrants: 50}}",
       "must be below the population of 50"},
      {"run: 3", R"(test.yaml:4: a benchmark study has no option "run"; did you mean "runs"?)"},
      {"runs: 0", "test.yaml:4: runs: must be a whole number from 1 to 100000000, not 0"},
      {"runs: 2.5", "must be a whole number"},
      {"runs:", "test.yaml:4: runs: must be a finite number, not nothing"},
      {"seed: -1", "seed: must be a whole number"},
      {"study: benchmrk", "did you mean \"benchmark\"?"},
      {"keep: [position]", "did you mean \"positions\"?"},
      {"dimension: [2, 1e9]", "dimension[1]: must be a whole number from 1 to 1000000"},
      {"dimension: [2, 2]", "2 is listed twice"},
      {"budget: 1000",
       "budget: must be a map with the keys evaluations, iterations or evaluations_per_dimension"},
      {"budget: {evaluations: 5, iterations: 5}", "give either evaluations or iterations"},
      {"problems: {name: rosenbrock, dimension: 1}", "use 2 or more"},
      {"problems: {name: sphere, shift: maybe}", "must be true or false"},
      {"problems: {name: sphere, shift: 40%}", "a percentage above 0 and up to 15%"},
      {"problems: {name: bbob, functions: [1, 25]}",
       "problems.functions[1]: must be a whole number from 1 to 24, not 25"},
      {"problems: {name: bbob, instances: 5-1}", "the range 5-1 runs backward"},
      {"problems: {name: bbob, instances: [1-5, 3]}", "instances[1]: 3 is listed twice"},
      {"problems: {name: bbob, instances: 1-200000}", "split the experiment"},
      {"problems: [{name: bbob, functions: 1-3}, {name: bbob, functions: 3}]",
       "also called \"bbob f3\""},
      {"problems: {name: bbob, dimension: 1}", "bbob is not defined in one dimension"},
      {"problems: {name: bbob, dimension: 6000}", "bbob f6 is rotated"},
      {"problems: cec2017", "cec2017 needs \"data\""},
      {"problems: {name: cec2017, data: x, functions: 1-3}", "the organisers withdrew f2"},
      {"algorithms: {name: jso, population: 3}", "must be a whole number from 4"},
      {"target: -1", "test.yaml:4: target: is an error"},
      {"target: 1\ntargets: [2, 0.5]", "targets[1]: is below the target of 1"},
      {formula + "bounds: [[0, 1]]}\ntarget: 0", "give \"expression\" an optimum"},
      {formula + "bounds: [0, 1]}", "needs \"dimension\""},
      {formula + "dimension: 1}", "needs \"bounds\" or \"variables\""},
      {formula + "dimension: 1, bounds: [5, -5]}", "the low bound 5 is above the high bound -5"},
      {formula + "dimension: 1, bounds: [0, .inf]}", "bounds[1]: must be a finite number"},
      {formula + "dimension: 3, bounds: [[0, 1], [0, 1]]}", "has 2 pairs, but the dimension is 3"},
      {formula + "bounds: [[0, 1]], goal: best}", "must be minimize or maximize"}};
  for (const auto& one : cases)
    CHECK_SAYS(refusal([&] { make_study(yaml(study_with({one.first})), "/"); }), one.second);
}

TEST_CASE("published settings and any letter case are accepted") {
  const auto fingerprint = [](const std::string& algorithms) {
    return make_study(yaml(study_with({"algorithms: " + algorithms})), "/")
        ->manifest()
        .series.at(0)
        .fingerprint;
  };
  CHECK(fingerprint("{Name: PSO, Inertia: -0.20, label: other}") ==
        fingerprint("{name: pso, population: 5e1, inertia: -.2}"));
  CHECK(fingerprint("{name: pso, inertia: -0.2}") != fingerprint("pso"));
}

TEST_CASE("a bad setting is told once on many ranks and nothing is written") {
  const Sandbox sandbox;
  sandbox.write("bad.yaml", study_with({"runs: many"}));
  const Outcome outcome = sandbox.memeplex({"run", "bad.yaml"}, 3);
  CHECK(outcome.status == 1);
  CHECK(occurrences(outcome.err, "bad.yaml:4: runs:") == 1);
  CHECK_FALSE(std::filesystem::exists(sandbox / "bad.h5.work"));
}

TEST_CASE("sizes beyond memory are refused and not attempted") {
  const Sandbox sandbox;
  const auto why = [&](const Words& lines) {
    sandbox.write("big.yaml", study_with(lines));
    return sandbox.memeplex({"run", "big.yaml"}).err;
  };
  CHECK_SAYS(why({"dimension: 1e6", "algorithms: {name: pso, population: 1e7}"}),
             "big.yaml:3: algorithms: a run of pso on sphere at D=1000000 needs about");
  CHECK_SAYS(why({"runs: 1e8", "dimension: 1e5"}),
             "big.yaml:4: runs: the results of 100,000,000 runs need about");
  CHECK_SAYS(why({"keep: positions", "budget: {evaluations: 1e13}"}), "what is kept");
}

}  // namespace
}  // namespace memeplex
