// The limits of docs/limits.md. Those of single options are in refusals_test.cpp.

#include "base/duration.h"
#include "fuzz/workbooks.h"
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
       "the limit of 20,000 characters"},
      {"budget={evaluations: 2e15}", "to 1000000000000000, not"},
      {"budget={iterations: 2e12}", "to 1000000000000, not"},
      {"stall=2e15", "to 1000000000000000, not"},
      {"problems={name: bbob, functions: 10, dimension: 5001}", "is rotated"},
      {"algorithms={name: nsga2, population: 100001}", "100000"},
      {"algorithms={name: nsga3, population: 10001}", "10000"},
      {"algorithms={name: moead, population: 10001}", "10000"},
      {"algorithms={name: plugin, library: x, front_size: 2001}", "to 2000, not 2001"}};
  for (const auto& one : cases) {
    Setting settings =
        yaml("{budget: {evaluations: 9}, dimension: [2, 1001], problems: sphere, algorithms: pso}");
    apply_override(settings, one.first);
    CHECK_SAYS(refusal([&] { make_study(settings, "/"); }), one.second);
  }
}

// Why a benchmark in the sandbox is refused.
std::string benchmark_refusal(const Sandbox& sandbox, const std::string& problems,
                              const std::string& algorithms = "auto") {
  const Setting settings = yaml(fmt::format(
      "budget: {{evaluations: 9}}\nproblems: {}\nalgorithms: {}", problems, algorithms));
  return refusal([&] { make_study(settings, sandbox.path()); });
}

void make_sparse_file(const Sandbox& sandbox, const std::string& name, std::uintmax_t bytes) {
  sandbox.write(name, "");
  fs::resize_file(sandbox / name, bytes);
}

TEST_CASE("an objective of the user's is taken up to its limits and refused beyond them") {
  const Sandbox sandbox;
  const auto why = [&](const std::string& entry, const std::string& space = "bounds: [[0, 1]]") {
    return benchmark_refusal(sandbox,
                             fmt::format("{{name: command, run: cat, {}, {}}}", space, entry));
  };
  const auto list = [](const std::string& key, std::size_t count, const std::string& pattern) {
    return key + ": [" + for_each_to(count, pattern + ",") + "]";
  };
  CHECK(why(list("outputs", 1000, "f{}")) == "(accepted)");
  CHECK_SAYS(why(list("outputs", 1001, "f{}")), "the limit of 1,000 outputs");
  CHECK(why(list("objectives", 20, "f{}")) == "(accepted)");
  CHECK_SAYS(why(list("objectives", 21, "f{}")), "the limit of 20 objectives");
  CHECK_SAYS(why("constraints: x1" + for_each_to(10'001, " <= {}")), "limit of 10,000 constraints");
  CHECK(why("constraints: x1 <= 1", "bounds: [0, 1], dimension: 10000") == "(accepted)");
  CHECK_SAYS(why("constraints: x1 <= 1", "bounds: [0, 1], dimension: 10001"), "10,000 variables");
  CHECK_SAYS(why("constraints: 0 <= 0" + for_each_to(3000, "+sum(x)")), "20,000 characters");
  CHECK_SAYS(why("", "variables: {a: {" + list("choices", 10'001, "c{}") + "}}"),
             "the limit of 10,000 choices");
  CHECK_SAYS(why("", "variables: {a: {bounds: [0, 2e15], type: integer}}"), "steps");
  CHECK_SAYS(why("", "variables: {a: [0, 2e100]}"), "must lie within");
  CHECK_SAYS(why("timeout: 2e9"), "to 1000000000, not 2e9");
  CHECK(parse_duration("1000000000") == 1e9);
  CHECK_FALSE(parse_duration("1000000001"));
  for (const char* key : {"inputs", "links", "templates"})
    CHECK_SAYS(why(list(key, 1001, "f{}")), "the limit of 1,000 files; name their folder");
  CHECK_SAYS(benchmark_refusal(sandbox, "zdt1", "{name: auto, population: 2001}"), "2000");
}

TEST_CASE("the files of a benchmark are refused beyond their limits") {
  const Sandbox sandbox;
  const auto why = [&](const std::string& entry) {
    return benchmark_refusal(sandbox, "{name: command, bounds: [[0, 1]], " + entry + "}");
  };
  make_sparse_file(sandbox, "large", 100'000'001);
  CHECK_SAYS(why("run: cat, templates: large"), "larger than the limit of 100 MB");
  CHECK_SAYS(benchmark_refusal(sandbox, "sphere", "[pso, {name: imported, file: large}]"),
             "larger than the limit of 100 MB");
  make_sparse_file(sandbox, "cec/shift_data_1.txt", (16 << 20) + 1);
  fs::create_symlink("shift_data_1.txt", sandbox / "cec/M_1_D10.txt");
  CHECK_SAYS(benchmark_refusal(sandbox, "{name: cec2017, data: cec, functions: 1, dimension: 10}"),
             "larger than the limit of 16.8 MB");
  make_sparse_file(sandbox, "heavy/mesh", 1'000'000'001);
  CHECK_SAYS(why("run: [cat, heavy]"), "holds more than 10,000 files or 1 GB");

  // Links to folders are followed, so 640 entries make a tree of over 100,000.
  sandbox.write("leaves/0", "");
  fs::create_directory(sandbox / "tree");
  for (int i = 1; i <= 320; ++i) {
    fs::create_hard_link(sandbox / "leaves/0", sandbox / fmt::format("leaves/{}", i));
    fs::create_directory_symlink("../leaves", sandbox / fmt::format("tree/{}", i));
  }
  CHECK_SAYS(why("run: [cat, tree]"), "holds more than 10,000 files");
  CHECK_SAYS(why("run: cat, links: tree"), "holds more than 100,000 files");
}

TEST_CASE("imported algorithms are taken up to their limit") {
  const Sandbox sandbox;
  const auto why = [&](std::size_t algorithms, const std::string& more) {
    sandbox.write("r.csv", "algorithm,problem,best\n" + for_each_to(algorithms, "a{},sphere,1\n"));
    return benchmark_refusal(sandbox, "sphere", "[pso, {name: imported, file: r.csv" + more + "}]");
  };
  CHECK(why(1000, "") == "(accepted)");
  CHECK_SAYS(why(1001, ""), "more than the limit of 1,000 algorithms");
  CHECK(why(1001, ", algorithm: a7") == "(accepted)");
  std::string rows = "algorithm,problem,instance,error\n";
  for (int instance = 1; instance <= 101; ++instance)
    rows += for_each_to(1000, fmt::format("a{{}},f1,{},1\n", instance));
  sandbox.write("r.csv", rows);
  CHECK_SAYS(
      benchmark_refusal(sandbox, "{name: bbob, functions: 1, instances: 1-101, dimension: 2}",
                        "[pso, {name: imported, file: r.csv}]"),
      "more than the limit of 100,000 pairs");
}

TEST_CASE("a value that is too large for the feasibility rules is no result") {
  const Sandbox sandbox;
  sandbox.write("s.yaml", R"(budget: {evaluations: 9}
problems:
  - {name: expression, label: within, formula: 3e150, bounds: [[0, 1]], constraints: x1 <= 1}
  - {name: expression, label: beyond, formula: 4e150, bounds: [[0, 1]], constraints: x1 <= 1})");
  sandbox.memeplex({"run", "s.yaml"});
  const Rows runs = sandbox.rows("s.h5", "runs");
  CHECK(number_in(runs.at(0).at("best")) == 3e150);
  CHECK(runs.at(1).at("best").empty());
}

TEST_CASE("data sets and sheets are refused beyond their limits") {
  const auto why = [](const std::string& text) { return refusal([&] { parse_sheet(text, "f"); }); };
  const auto sets = [](std::size_t count) {
    return "~Version\nVERS. 3.0 :\n" +
           for_each_to(count, "~Log_Definition[{0}]\nDEPT.M :\n~Log_Data[{0}]\n1\n");
  };
  CHECK(why(sets(1000)) == "(accepted)");
  CHECK_SAYS(why(sets(1001)), "the limit of 1,000 data sets");
  CHECK_SAYS(why(workbook_of(std::vector<NamedText>(1001, {"S", ""}))), "limit of 1,000 sheets");
  // NOLINTNEXTLINE(bugprone-string-constructor)
  CHECK_SAYS(why(workbook_of({{"S", std::string(200'000'000, ' ')}})), "the limit of 200 MB");
}

TEST_CASE("a well is joined from no more files and into no more rows than the limits") {
  const Sandbox sandbox;
  const auto write_run = [&](int run) {
    sandbox.write(fmt::format("runs/{}.csv", run),
                  fmt::format("WELL,DEPTH,GR\nA,{0}0,5{0}\nA,{0}5,6{0}\n", run));
  };
  for (int run = 1; run <= 100; ++run) write_run(run);
  sandbox.succeed({"join", "runs", "-o", "joined"});
  CHECK_SAYS(sandbox.memeplex({"join", "runs", "-o", "fine", "--step", "1e-5"}).err,
             "must be from 1 to 10,000,000");
  write_run(101);
  CHECK_SAYS(sandbox.memeplex({"join", "runs", "-o", "more"}).err,
             "101 files hold well A, and the limit is 100");
}

TEST_CASE("targets and labels are refused beyond their limits") {
  const Sandbox sandbox;
  const auto why = [&](std::size_t labels, const std::string& targets) {
    sandbox.write("t.csv", "rock,x,y\n" + for_each_to(labels, "r{0},{0},{0}\nr{0},{0},0.{0}\n"));
    const Setting settings = yaml(
        "study: regression\nvalidation: random\nmodels: ridge\n"
        "data: {files: t.csv, inputs: [rock, x], target: " +
        targets + "}");
    return refusal([&] { make_study(settings, sandbox.path()); });
  };
  CHECK(why(100, "y") == "(accepted)");
  CHECK_SAYS(why(101, "y"), "the limit for a categorical input is 100");
  CHECK_SAYS(why(9, "[" + for_each_to(51, "y{},") + "]"), "the limit of 50 targets");
  CHECK_SAYS(why(4, "y"), "a study needs 10");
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
