#include "support/optimizing.h"

namespace memeplex {
namespace {

Problem plugin_problem(const std::string& library, const std::string& more = "") {
  return problem_from("plugin", fmt::format("{{library: {}, bounds: [-5, 5], {}}}", library, more),
                      3);
}

TEST_CASE("a plugin gets dense rows and its parameters") {
  Points points(2, 3);
  points[1][0] = 4;
  Point values(2);
  plugin_problem(TEST_PLUGIN, "parameters: {OFFSET: 0.5}")
      .make(Stop::never())
      ->evaluate(points.batch(), values);
  CHECK(values == Point{3.5, 11.5});
}

TEST_CASE("a plugin that writes more outputs than are named is stopped") {
  Point values(2);
  const auto objective =
      plugin_problem(TEST_PLUGIN, "parameters: {OUTPUTS: 3}").make(Stop::never());
  CHECK_SAYS(refusal([&] { objective->evaluate(Points(2, 3).batch(), values); }),
             "writes more than 1 number for each point; name them all under outputs");
}

TEST_CASE("a plugin that cannot serve is refused on loading") {
  CHECK_SAYS(refusal([] { plugin_problem("absent.so"); }),
             "library: /absent.so: cannot read: No such file");
  CHECK_SAYS(refusal([] { plugin_problem(MEMEPLEX_SOURCE "/CMakeLists.txt"); }),
             "library: cannot be loaded");
  CHECK_SAYS(refusal([] { plugin_problem(NO_LOCKS); }), "exports no memeplex_objective");
  CHECK_SAYS(refusal([] { plugin_problem(EXAMPLE_PLUGIN, "parameters: {colour: 1}"); }),
             "parameters: the plugin refuses: the only parameter is weight");
}

TEST_CASE("a deck among a plugin's parameters is hashed") {
  const Sandbox sandbox;
  sandbox.write("7", "a deck");
  const Problem problem =
      problem_from("plugin", "{library: " TEST_PLUGIN ", bounds: [0, 1], parameters: {OFFSET: 7}}",
                   1, sandbox.path());
  CHECK(find_named(*problem.code, "7") != nullptr);
}

TEST_CASE("two entries of one plugin do not share parameters") {
  const Sandbox sandbox;
  const auto run = [&](const char* library, const char* first, const char* second) {
    sandbox.write("two.yaml", fmt::format(R"(
budget: {{evaluations: 1}}
algorithms: pso
problems:
  - {{name: plugin, label: a, library: {0}, bounds: [[1, 1]], parameters: {{{1}}}}}
  - {{name: plugin, label: b, library: {0}, bounds: [[1, 1]], parameters: {{{2}}}}})",
                                          library, first, second));
    const Outcome outcome = sandbox.memeplex({"run", "two.yaml", "--fresh"});
    if (outcome.status != 0) return outcome.err;
    const Rows runs = sandbox.rows("two.h5", "runs");
    return runs.at(0).at("best") + " " + runs.at(1).at("best");
  };
  CHECK(run(EXAMPLE_PLUGIN, "weight: 7", "") == "8 2");
  CHECK(run(TEST_PLUGIN, "OFFSET: 7", "OFFSET: 2") == "7 2");
  CHECK_SAYS(run(TEST_PLUGIN, "OFFSET: 7", ""), "give all its entries the same parameter names");
}

}  // namespace
}  // namespace memeplex
