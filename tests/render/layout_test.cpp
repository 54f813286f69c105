#include "render/layout.h"

#include "render/markup.h"
#include "support/property.h"

namespace memeplex {
namespace {

PrintLayout small_layout() {
  PrintLayout layout{
      .caption = "Errors in %.",
      .best_of = "mean",
      .columns = {"Set", "Model", "Mean"},
      .rows = {{{"a"}, {"x_1"}, {0.50004, "+"}}, {{"a"}, {"y"}, {0.5}}, {{"b"}, {"z"}, {2e8}}},
      .stub_columns = 2,
      .block_columns = 1,
      .digits = 3};
  layout.mark_best_in_column(2, 0);
  return layout;
}

TEST_CASE("a layout reads the same in every format") {
  const PrintLayout layout = small_layout();
  CHECK(to_text(layout) == R"(Errors in %. The best mean is marked *.

Set  Model    Mean
a    x_1    *0.500 +
     y      *0.500
b    z      2.00e8
)");
  CHECK(to_markdown(layout) == R"(Errors in %. The best mean is in bold.

| Set | Model |        Mean |
| --- | ----- | ----------: |
| a   | x\_1  | **0.500** + |
|     | y     |   **0.500** |
| b   | z     |      2.00e8 |
)");
  CHECK_SAYS(to_latex({&layout, 1}), R"(\begin{tabular}{llr@{\hspace{1.6em}}}
\toprule
Set & Model & Mean \\
\midrule
a & x\_1 & \textbf{0.500}\rlap{\textsuperscript{+}} \\
 & y & \textbf{0.500} \\
\addlinespace
b & z & 2.00e8 \\
\bottomrule)");
  CHECK_SAYS(to_latex({&layout, 1}), R"(\caption{Errors in \%. The best mean is in bold.})");
  CHECK_SAYS(to_html(layout), R"(<td>y</td><td class="number"><b>0.500</b></td>)");
}

TEST_CASE("LaTeX cuts a large table into floats and loses no cell") {
  PrintLayout layout{.columns = {"row"}};
  for (int c = 0; c < 30; ++c) layout.columns.push_back(fmt::format("column{}", c));
  for (std::uint64_t r = 0; r < 150; ++r) {
    layout.rows.push_back({r});
    layout.rows.back().resize(31, {"cell"});
  }
  const std::string latex = to_latex({&layout, 1});
  CHECK(occurrences(latex, "cell") == 30 * 150);
  CHECK(occurrences(latex, "\\begin{table}") == 9);
  CHECK(occurrences(latex, "\n149 & ") == 3);
}

TEST_CASE("printed numbers keep their significant digits") {
  CHECK(format_number(-9166.7, 3) == "-9167");
  CHECK(format_number(0.09996, 3) == "0.100");
  CHECK(format_number(2.594e-103, 3) == "2.59e-103");
  CHECK(format_number(-0.0, 3) == "0");
  check_property([](std::uint64_t bits) {
    const auto number = std::bit_cast<double>(scramble(bits));
    RC_PRE(std::isnormal(number));
    RC_ASSERT(std::abs(number_in(format_number(number, 4)) / number - 1) <= 5e-4);
  });
}

TEST_CASE("each language gets its own escapes") {
  CHECK(html_text("<a b=\"&'>") == "&#60;a b=&#34;&#38;&#39;&#62;");
  CHECK(markdown_text("a|*`<[") == R"(a\|\*\`&#60;\[)");
  CHECK(latex_text(R"(\x{_%&#}[--ö)") == R"($\backslash$x\{\_\%\&\#\}{[}-{}-ö)");
  CHECK(latex_text("井\xff\n") == "\\unicodeletter{井}{4E95} ");
  CHECK(gnuplot_string("`a`\"1\\") == R"("\140a\140\042\061\134")");
  CHECK(json_string("\"\\\n") == R"("\"\\ ")");
  CHECK(shortened("abcdefghö", 5) == "ab…hö");
}

TEST_CASE("file names stay in their folder and apart") {
  FileNames names;
  CHECK(names.unique("../a b") == "a-b");
  CHECK(names.unique("A/B") == "A-B_2");
  CHECK(names.unique("..") == "unnamed");
  CHECK(names.unique("-井 1") == "井-1");
  check_property([&](const std::string& label) {
    const std::string name = names.unique(label + label + label);
    RC_ASSERT(!name.empty() && name.size() < 240 && name[0] != '-');
    RC_ASSERT(name.find_first_of("/\\. '\"`$\n") == std::string::npos);
  });
}

}  // namespace
}  // namespace memeplex
