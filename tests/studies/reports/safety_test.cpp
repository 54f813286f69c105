#include <boost/property_tree/xml_parser.hpp>
#include <set>

#include "studies/reports/reports.h"

namespace memeplex {
namespace {

constexpr const char* kSmallContest =
    "{runs: 2, budget: {evaluations: 100}, problems: [sphere], algorithms: [pso]}";

void collect_texts(const boost::property_tree::ptree& node, std::set<std::string>& texts) {
  texts.insert(node.data());
  for (const auto& child : node) collect_texts(child.second, texts);
}

std::set<std::string> svg_texts(const fs::path& file) {
  boost::property_tree::ptree svg;
  read_xml(file, svg);
  std::set<std::string> texts;
  collect_texts(svg, texts);
  return texts;
}

TEST_CASE("labels stay text in pages and figures and file names") {
  const Sandbox sandbox;
  run_study(sandbox, read_file(MEMEPLEX_SOURCE "/tests/studies/reports/labels.yaml"),
            {"--set", "dimension=3"});
  const Outcome outcome =
      report_of(sandbox, {"--format", "latex", "--panels", "1", "--figures", "a/b/out", "--html",
                          "a/b/page.html", "--ioh", "a/b/ioh"});
  CHECK_SAYS(outcome.out, R"(\_ \% \& $\backslash$ \textasciicircum{})");
  CHECK(occurrences(outcome.out, "\\input{") == 0);
  CHECK(occurrences(sandbox.read("a/b/page.html"), "<script") == 0);
  CHECK_SAYS(sandbox.read("a/b/page.html"), "&#60;script&#62;alert(2)");
  CHECK_SAYS(sandbox.read("a/b/out/runtime.csv"), ",'=1+1 %s %n,");
  CHECK(occurrences(report_of(sandbox, {"--format", "markdown"}).out, "<script") == 0);

  // In a legend, and along an axis.
  for (const char* figure : {"runtime.svg", "boxes-script-alert-1-script.svg"}) {
    const std::set<std::string> texts = svg_texts(sandbox / "a/b/out" / figure);
    for (const char* label :
         {"=1+1 %s %n", "<script>alert(2)</script>", "`touch pwned`",
          "a\"; system 'touch pwned'; \"", R"(_ % & \ ^ ~ # $ {x} @y \)", "../../up"}) {
      INFO(figure << ": " << label);
      CHECK(texts.contains(label));
    }
  }
  // The script is as harmless when the user runs it.
  CHECK(
      Process({"gnuplot", "-e", "formats='svg'", "ranks.gp"}, sandbox / "a/b/out").wait().status ==
      0);
  CHECK_FALSE(fs::exists(sandbox / "a/b/out/pwned"));
  CHECK(fs::exists(sandbox / "a/b/ioh/up/IOHprofiler_f2_touch-pwned-touch-pwned.json"));
  CHECK(std::distance(fs::directory_iterator(sandbox / "a"), {}) == 1);
  CHECK(std::distance(fs::directory_iterator(sandbox / "a/b"), {}) == 3);
}

TEST_CASE("names of wells and curves stay text") {
  const Sandbox sandbox;
  const Words wells = {"=`touch x`", "../<script>"};
  std::string table = "well,depth,<b>_%&,y$`x`\n";
  for (int row = 0; row < 40; ++row)
    table += fmt::format("{},{},{},{}\n", wells[row / 20], row, row % 7, row % 7 + row % 2);
  sandbox.write("wells.csv", table);
  run_study(sandbox,
            "{study: regression, data: {files: wells.csv, target: 'y$`x`', inputs: ['<b>_%&']}, "
            "models: [ridge]}");
  report_of(sandbox, {"--figures", "out", "--html", "page.html"});
  const std::set<std::string> texts = svg_texts(sandbox / "out/tracks-blind.svg");
  CHECK((texts.contains(wells[0]) && texts.contains(wells[1]) && texts.contains("y$`x`")));
  const std::set<std::string> in_log = svg_texts(sandbox / "out/log-touch-x.svg");
  CHECK((in_log.contains(wells[0]) && in_log.contains("<b>_%&") && in_log.contains("y$`x`")));
  CHECK_SAYS(sandbox.read("out/tracks-blind.csv"), "\n'=`touch x`,");
  CHECK(occurrences(sandbox.read("page.html"), "<script") +
            occurrences(sandbox.read("page.html"), "<b>_") ==
        0);
}

TEST_CASE("a report replaces its own files and no others") {
  const Sandbox sandbox;
  run_study(sandbox, kSmallContest);
  const auto refusal_of = [&](const Words& options) {
    const Outcome outcome = sandbox.memeplex(Words{"report", "study.h5"} + options);
    CHECK(outcome.status == 1);
    return outcome.err;
  };
  sandbox.write("mine.html", "mine");
  sandbox.write("out/runtime.png", "mine");
  CHECK_SAYS(refusal_of({"--html", "mine.html"}), "mine.html: exists");
  CHECK_SAYS(refusal_of({"--figures", "out"}), "runtime.png: exists");
  CHECK_SAYS(refusal_of({"--html", "study.h5", "--fresh"}), "is the results file");
  CHECK_SAYS(refusal_of({"--html", "out", "--fresh"}), "not a plain file");
  CHECK(sandbox.read("mine.html") + sandbox.read("out/runtime.png") == "minemine");
  CHECK_FALSE(fs::exists(sandbox / "out/boxes.png"));

  report_of(sandbox, {"--html", "mine.html", "--figures", "out", "--fresh"});
  run_study(sandbox, kSmallContest, {"--set", "runs=3"});
  report_of(sandbox, {"--html", "mine.html", "--figures", "out"});
  CHECK_SAYS(sandbox.read("mine.html"), "of 3 runs");
  sandbox.write("out/boxes.gp", "edited");
  CHECK_SAYS(refusal_of({"--figures", "out"}), "boxes.gp: exists");
}

TEST_CASE("a letter that no font has is owned up to and stays in the SVG") {
  const Sandbox sandbox;
  const std::string unassigned = "\U000e0fff";
  run_study(sandbox, kSmallContest, {"--set", "algorithms.pso.label=a" + unassigned});
  CHECK_SAYS(report_of(sandbox, {"--figures", "out"}).err, "no font here has \"" + unassigned);
  CHECK(svg_texts(sandbox / "out/runtime.svg").contains("a" + unassigned));
}

TEST_CASE("without gnuplot the tables and the figures' data still come") {
  const Sandbox sandbox;
  run_study(sandbox, kSmallContest);
  const Words command = Words{"env", "PATH=" + sandbox.path().string()} + memeplex_on(0) +
                        Words{"report", "study.h5", "--figures", "out", "--html", "page.html"};
  const Outcome outcome = sandbox.execute(command);
  CHECK(outcome.status == 0);
  CHECK_SAYS(outcome.out, "median");
  CHECK(occurrences(outcome.err, "install gnuplot") == 1);
  CHECK(fs::exists(sandbox / "out/convergence.csv"));
  CHECK_SAYS(sandbox.read("page.html"), "<table>");

  sandbox.write_script("gnuplot", "echo unknown terminal; exit 1");
  CHECK_SAYS(sandbox.execute(command).err, ": unknown terminal; it must be 5.4 or later");
}

}  // namespace
}  // namespace memeplex
