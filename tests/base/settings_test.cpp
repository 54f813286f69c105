#include "base/text.h"
#include "support/testing.h"

namespace memeplex {
namespace {

std::string overridden(const std::string& text, const std::string& assignment) {
  Setting settings = yaml(text);
  apply_override(settings, assignment);
  return to_flow_yaml(settings);
}

TEST_CASE("an override reaches keys and list entries") {
  const std::string list = "a: [pso, {name: pso, label: big}, gwo]";
  CHECK(overridden("runs: 1", "RUNS = 5") == "{runs: 5}");
  CHECK(overridden("runs: 1", "b.c=[1, 2]") == "{runs: 1, b: {c: [1, 2]}}");
  CHECK(overridden(list, "a[2].n=1") == "{a: [pso, {name: pso, label: big}, {name: gwo, n: 1}]}");
  CHECK(overridden(list, "a.big.n=1") == "{a: [pso, {name: pso, label: big, n: 1}, gwo]}");
  CHECK(occurrences(overridden(list, "a.pso.n=1"), "n: 1") == 2);
  CHECK(occurrences(overridden(list, "a.*.n=1"), "n: 1") == 3);
  CHECK_SAYS(refusal([&] { overridden(list, "a.lso.n=1"); }),
             "--set a.lso.n=1: a has no entry \"lso\"");
  CHECK_SAYS(refusal([&] { overridden(list, "runs"); }), "write KEY=VALUE");
}

TEST_CASE("YAML as editors save it gives the clean file's settings") {
  const std::string clean = to_flow_yaml(yaml("a: 1\nb: [x, y]\n"));
  const std::string saved =
      GENERATE(as<std::string>(),
               "\xEF\xBB\xBF"
               "a: 1\r\nb: [x, y]\r\n",
               "---\n# note\n\na: '1'\nb:\n  - x\n  - \"y\"\n...\n", R"({"a": 1, "b": ["x", "y"]})",
               "a: 1\nb: [x, y,]\n---\n", "a: 1\rb: [x, y]\r");
  CHECK(to_flow_yaml(yaml(saved)) == clean);
}

TEST_CASE("YAML in UTF-16 gives the clean file's settings") {
  std::string saved = "\xFF\xFE";
  for (const char c : std::string("a: 1\r\nb: [x, y]\r\n")) saved += {c, '\0'};
  CHECK(to_flow_yaml(yaml(saved)) == "{a: 1, b: [x, y]}");
}

TEST_CASE("anchors and merge keys work") {
  CHECK(to_flow_yaml(yaml("[&p {a: 1, b: 2}, {<<: *p, b: 3}]")) == "[{a: 1, b: 2}, {b: 3, a: 1}]");
  CHECK_SAYS(refusal([] { yaml("[&p {a: 1}, &q {b: 2}, {<<: *p, <<: *q}]"); }),
             "a map takes one <<; list both there");
  CHECK_SAYS(to_flow_yaml(yaml("[&p {a: 1}, &q {a: 2, b: 2}, {<<: [*p, *q]}]")), "{a: 1, b: 2}]");
}

TEST_CASE("whole numbers may be written in the usual ways") {
  for (const char* text : {"300000", "3e5", "300_000", "300000.0", "+300000"})
    CHECK(yaml(text).as_whole(1, 1e6) == 300000);
  CHECK(yaml("18446744073709551615").as_whole(0, UINT64_MAX) == UINT64_MAX);
  CHECK_SAYS(refusal([] { yaml("300,000").as_whole(1, 1e6); }), "without commas");
}

TEST_CASE("broken and endless YAML is refused with its line") {
  CHECK_SAYS(refusal([] { yaml("a: 1\nb: [1,\nc: {"); }), "not valid YAML");
  CHECK_SAYS(refusal([] { yaml("a: 1\n\nA: 2"); }),
             "test.yaml:3: \"A\" is already set at test.yaml:1");
  CHECK_SAYS(refusal([] { yaml("a: 1\n---\na: 2"); }), "test.yaml:3: a second YAML document");
  CHECK_SAYS(refusal([] { yaml("a:\u00A0x\nb: 2"); }), "no-break spaces");
  CHECK_SAYS(refusal([] { yaml("&a [*a]"); }), "levels deep");
  std::string doubling = "k0: &k0 [x, x, x, x, x, x, x, x]\n";
  for (int k = 1; k < 10; ++k) {
    doubling += fmt::format("k{0}: &k{0} [*k{1}, *k{1}, *k{1}, *k{1}, *k{1}, *k{1}]\n", k, k - 1);
  }
  CHECK_SAYS(refusal([&] { yaml(doubling); }), "counting aliases");
}

TEST_CASE("only a likely typo gets a suggestion") {
  const std::vector<std::string> known = {"gwo", "pso", "ga", "sca", "de", "cmaes", "population"};
  for (const char* other : {"woa", "ssa", "gsa", "sa", "bat", "mpa", "es", "cases", "mutation"})
    CHECK(suggest(other, known).starts_with("use gwo, pso"));
  for (const auto& [typo, meant] : {std::pair("gow", "gwo"),
                                    {"PSOO", "pso"},
                                    {"dee", "de"},
                                    {"cma-es", "cmaes"},
                                    {"cma", "cmaes"},
                                    {"pop", "population"},
                                    {"poplaton", "population"}})
    CHECK(suggest(typo, known) == fmt::format("did you mean \"{}\"?", meant));
}

}  // namespace
}  // namespace memeplex
