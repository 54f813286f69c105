// The limits of docs/limits.md. Those of single options are in refusals_test.cpp.

#include "studies/study_kind.h"
#include "support/testing.h"
#include "tabular/readers.h"

namespace memeplex {
namespace {

// `pattern` for each of 1 to `count`, which stands for its {}.
std::string for_each_to(std::size_t count, const std::string& pattern) {
  std::string text;
  for (std::size_t i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

// Columns c1 ... and then y, which takes `classes` values.
std::string table_of_width(std::size_t inputs, std::size_t rows, std::size_t classes) {
  std::string text = for_each_to(inputs, "c{},") + "y\n";
  for (std::size_t row = 0; row < rows; ++row)
    text += for_each_to(inputs, fmt::format("{},", row % 11)) + fmt::format("{}\n", row % classes);
  return text;
}

TEST_CASE("a file beyond its limit is refused unread") {
  const Sandbox sandbox;
  for (const auto& [command, limit, bytes] :
       {std::tuple("run", "4 MB", 4'000'001UL), {"inspect", "4 GB", 4'000'000'001UL}}) {
    sandbox.write("large", "");
    fs::resize_file(sandbox / "large", bytes);
    const Outcome outcome = sandbox.memeplex({command, "large"});
    CHECK(outcome.status == 1);
    CHECK(outcome.err == fmt::format("error: large: larger than the limit of {}\n", limit));
    CHECK(outcome.peak_bytes < 3e9);
  }
}

TEST_CASE("YAML is read up to its limits and refused beyond them") {
  const auto why = [](const std::string& text) { return refusal([&] { yaml(text); }); };
  const auto nested = [](std::size_t levels) {
    return std::string(levels, '[') + "x" + std::string(levels, ']');
  };
  CHECK(why(nested(16)) == "(accepted)");
  // The second is too deep for yaml-cpp itself.
  for (const std::size_t levels : {17, 5000})
    CHECK(why(nested(levels)) == "test.yaml:1: nested more than 16 levels deep");
  CHECK(why(for_each_to(1000, "k{}: 1\n")) == "(accepted)");
  CHECK_SAYS(why(for_each_to(1001, "k{}: 1\n")), "more than 1,000 keys");
  CHECK(why(std::string(200, 'k') + ": 1") == "(accepted)");
  CHECK(why(std::string(201, 'k') + ": 1") == "test.yaml:1: a key is longer than 200 bytes");
  CHECK_SAYS(why("[&a " + std::string(20'000, 'x') + for_each_to(1000, ", *a") + "]"),
             "16 MB of text, counting aliases");
}

TEST_CASE("columns and curves are read up to their limit and refused beyond it") {
  const auto why = [](const std::string& text) { return refusal([&] { parse_sheet(text, "f"); }); };
  CHECK(parse_sheet(table_of_width(19'999, 1, 1), "f").curves.size() == 20'000);
  CHECK(why(table_of_width(20'000, 1, 1)) == "f:1: more than the limit of 20,000 columns");
  CHECK(why("~C\n" + for_each_to(20'001, "C{}. :\n")) ==
        "f:20002: more than the limit of 20,000 curves");
}

TEST_CASE("a benchmark beyond a limit is refused") {
  const std::string hundred_and_one = "[" + for_each_to(101, "0.{}1,") + "]";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"dimension=1000001", "from 1 to 1000000, not 1000001"},
      {"problems={name: bbob, functions: 1, instances: 1-21, dimension: 1000000}",
       "20,000,000 coordinates in all"},
      {"problems={name: bbob, instances: 1-4167}", "100,000 pairs of algorithm and problem"},
      {"algorithms={name: pso, population: 10000001}", "to 10000000, not 10000001"},
      {"algorithms={name: pso, islands: {count: 10001}}", "to 10000, not 10001"},
      {fmt::format("algorithms={{name: pso, sweep: {{c1: {0}, c2: {0}}}}}", hundred_and_one),
       "more than 10,000 combinations"},
      {"algorithms={name: cmaes, covariance: full}", "beyond 1,000 dimensions"},
      {"runs=50000001", "100,000,002 runs in all, and the limit is 100,000,000"},
      {"targets=[" + for_each_to(1001, "{},") + "]", "the limit of 1,000 targets"},
      {"problems={name: expression, dimension: 1, bounds: [0, 1], formula: x1" +
           for_each_to(10'000, "+1") + "}",
       "Expression too long"}};
  for (const auto& one : cases) {
    Setting settings =
        yaml("{budget: {evaluations: 9}, dimension: [2, 1001], problems: sphere, algorithms: pso}");
    apply_override(settings, one.first);
    CHECK_SAYS(refusal([&] { make_study(settings, "/"); }), one.second);
  }
}

TEST_CASE("a regression or a classification beyond a limit is refused") {
  const Sandbox sandbox;
  const auto why = [&](const char* study, const std::string& table, const std::string& more = "") {
    sandbox.write("t.csv", table);
    const Setting settings = yaml(fmt::format(
        "study: {}\ndata: {{files: t.csv, target: y}}\nvalidation: random\n{}", study, more));
    return refusal([&] { make_study(settings, sandbox.path()); });
  };
  CHECK(why("regression", table_of_width(1000, 20, 7), "models: ridge") == "(accepted)");
  CHECK_SAYS(why("regression", table_of_width(1001, 20, 7)), "the limit of 1,000 inputs");
  CHECK_SAYS(why("regression", table_of_width(101, 20, 7), "select: {method: wrapper}"),
             "a wrapper takes at most 100 inputs");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"models: {name: bp, hidden: 2500}", "has 10,001 weights, and the limit is 10000"},
      {"models: {name: melm, layers: 2, units: 1000}", "the limit is 1000000"},
      {"models: {name: elm, units: 10001}", "to 10000, not 10001"},
      {"models: {name: melm, layers: 101}", "to 100, not 101"},
      {"models: {name: bp, hidden: [" + for_each_to(101, "1,") + "]}", "the limit of 100 layers"},
      {"models: {name: auto, context: [" + for_each_to(9, "{},") + "]}", "the limit of 8 windows"},
      {"repeats: 10001", "to 10000, not 10001"}};
  for (const auto& [line, message] : cases)
    CHECK_SAYS(why("regression", table_of_width(2, 20, 7), line), message);
  CHECK(why("classification", table_of_width(2, 1000, 100)) == "(accepted)");
  CHECK_SAYS(why("classification", table_of_width(2, 1000, 101)), "takes up to 100");
  CHECK_SAYS(why("classification", table_of_width(2, 20, 2), "runs: 1000001"), "to 1000000");
}

}  // namespace
}  // namespace memeplex
