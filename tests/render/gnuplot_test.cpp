#include "render/drawing.h"
#include "support/testing.h"

namespace memeplex {
namespace {

Figure figure_of(const std::vector<double>& ys) {
  Layer line{Layer::kCurve, "a", "median"};
  for (const double y : ys) line.data.push_back({100.0 * static_cast<double>(line.data.size()), y});
  return {.name = "f", .panels = {{.y = {.logarithmic = true}, .layers = {line}}}};
}

TEST_CASE("a gnuplot script holds the real numbers on real axes") {
  const std::string script = gnuplot_script(figure_of({1234.5, 0.25, 1e-20}));
  CHECK_SAYS(script, "0 1234.5\n100 0.25\n200 1e-20\n");
  CHECK_SAYS(script, "set xrange [-8:208]");
  CHECK_SAYS(script, "set logscale y");
  const std::string with_zero = gnuplot_script(figure_of({1234.5, 0.25, 0}));
  CHECK_SAYS(with_zero, "100 0.25\n200 0\n");
  CHECK_SAYS(with_zero, "set nonlinear y");
}

TEST_CASE("the like layers of a crowded panel share a block and stay apart") {
  Figure figure{.name = "f", .panels = {{}}};
  for (int i = 0; i < 300; ++i) {
    const double y = i;
    figure.panels[0].layers.push_back({Layer::kLine, "", "", i % 2, {{0, y}, {1, y}}});
  }
  const std::string script = gnuplot_script(figure);
  CHECK(occurrences(script, "<< END") == 2);
  CHECK_SAYS(script, "0 296\n1 296\n\n# \"\" \"\"\n0 298\n1 298\nEND");
}

TEST_CASE("gnuplot draws values of any size") {
  const auto ys = GENERATE(values<std::vector<double>>({{1e308, 1, 5e-324},
                                                        {1e308, 1, 5e-324, 0},
                                                        {-1.7e308, 1.7e308},
                                                        {1e-310, 2e-310},
                                                        {0, 0},
                                                        {1e15, 1e15 + 1},
                                                        {NAN, HUGE_VAL}}));
  CAPTURE(ys);
  const std::vector<Figure> figures = {figure_of(ys)};
  const Images images = draw_figures(figures, figure_sources(figures), {"svg"});
  CHECK_SAYS(images.files.at("f.svg"), "</svg>");
}

}  // namespace
}  // namespace memeplex
