#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "render/composite_log.h"
#include "render/gnuplot_layers.h"
#include "render/markup.h"

namespace memeplex {
namespace {

// In points. The page is laid out here, since each of gnuplot's terminals would do it differently.
constexpr double kLetter = 7.2;
constexpr double kLine = 18;
constexpr double kEdge = 8;
constexpr double kSample = 28;
constexpr double kAfterPanel = 20;
constexpr double kShadeKey = 70;

constexpr const char* kFrame = R"(if (!exists("name")) name = {2}
if (!exists("formats")) formats = "svg pdf png"
do for [format in formats] {{
if (format eq "svg") {{
  set terminal svg size {0:.0f},{1:.0f} font "sans-serif,12" background "white"; marker = 0.75
}}
if (format eq "pdf") {{
  set terminal pdfcairo size {0:.0f}/72.,{1:.0f}/72. font "sans-serif,12" fontscale 0.75 \
    linewidth 1.8
  marker = 0.85
}}
if (format eq "png") {{
  set terminal pngcairo size 2*{0:.0f},2*{1:.0f} font "sans-serif,12" fontscale 1.5 linewidth 2 \
    dashlength 2
  marker = 2
}}
set output name.".".format
set multiplot
unset key; set border 3 lc rgb '#555555'; set tics nomirror out scale 0.6,0.3 textcolor rgb 'black'
set cbrange [0:1]; set y2range [0:1]; set clip two
set palette defined (0 '#BFE0F5', 0.35 '#56B4E9', 1 '#00396B')
{3}unset multiplot
unset output
}}
)";

double width_in_points(const std::string& text) {
  return kLetter * static_cast<double>(text_width(text));
}

bool labels_collide(const Scale& scale, double width) {
  const auto collide = [&](const Tick& left, const Tick& right) {
    return std::abs(scale.place(right.value) - scale.place(left.value)) * width <
           (width_in_points(left.label) + width_in_points(right.label)) / 2 + 2 * kLetter;
  };
  return std::ranges::adjacent_find(scale.ticks(), collide) != scale.ticks().end();
}

// With fewer labels if they are long.
Scale scale_across(const Axis& axis, const std::vector<double>& values, double width) {
  for (double ticks = axis.logarithmic ? std::max(3.6, width / 54) : std::max(5.0, width / 42);;
       ticks *= 0.8) {
    Scale scale(axis, values, ticks);
    if (scale.is_logarithmic() || ticks < 2 || !labels_collide(scale, width)) return scale;
  }
}

PlotArea area_of(const Panel& panel, const Figure& figure) {
  std::vector<double> xs, ys;
  for (const Layer& layer : panel.layers) {
    for (const DataPoint& d : layer.data) {
      const double half = layer.kind == Layer::kBars ? layer.thickness / 2 : 0;
      xs.insert(xs.end(), {d.x - half, d.x + half});
      ys.insert(ys.end(), {d.y - half, d.y + half});
      std::vector<double>& extended = std::isnan(d.x) ? xs : ys;
      extended.insert(extended.end(), {d.low, d.high});
    }
  }
  return {scale_across(panel.x, xs, figure.panel_width),
          Scale(panel.y, ys, std::min(12.0, figure.panel_height / 26)), figure.panel_width,
          figure.panel_height};
}

class ScriptWriter {
 public:
  explicit ScriptWriter(const Figure& figure)
      : figure_(figure), before_(std::min(figure.columns, figure.panels.size())) {
    for (const Panel& panel : figure.panels) {
      areas_.push_back(area_of(panel, figure));
      for (const Layer& layer : panel.layers) {
        const std::string& name = layer.legend.empty() ? layer.series : layer.legend;
        if (figure.has_legend && !name.empty() &&
            std::ranges::count(legend_, name, &Layer::series) == 0)
          legend_.push_back(
              {.kind = layer.kind, .series = name, .style = layer.style, .opacity = layer.opacity});
      }
    }
    measure();
  }

  std::string script() {
    label(kEdge, kEdge + kLine / 2, figure_.heading, "left font 'sans-serif Bold,12'");
    label(width_ - kEdge, height_ - kEdge, figure_.stamp, "right textcolor rgb '#666666'");
    write_legend();
    for (std::size_t p = 0; p < areas_.size(); ++p) write_panel(p);
    return framed_script(figure_.name, width_, height_, blocks_.text() + blocks_.preparations,
                         body_);
  }

 private:
  // Categories are named once in a row of panels.
  bool names_y(std::size_t p) const {
    if (figure_.panels[p].is_bare) return false;
    return p % before_.size() == 0 || figure_.panels[p].y.categories.empty() ||
           figure_.panels[p].y.categories != figure_.panels[p - 1].y.categories;
  }
  bool labels_y(std::size_t p) const {
    const std::string& text = figure_.panels[p].y.label;
    return !text.empty() && (p % before_.size() == 0 || text != figure_.panels[p - 1].y.label);
  }
  // Names too wide for their places slant.
  double slanted_width(std::size_t p) const {
    const double widest = widest_tick(areas_[p].x);
    const auto count = static_cast<double>(figure_.panels[p].x.categories.size());
    return (widest + kLetter) * count > figure_.panel_width ? widest : 0;
  }
  double room_below(std::size_t p) const { return 2.6 * kLine + 0.7 * slanted_width(p); }
  static double widest_tick(const Scale& scale) {
    double widest = 0;
    for (const Tick& tick : scale.ticks()) widest = std::max(widest, width_in_points(tick.label));
    return scale.is_logarithmic() ? std::min(widest, 6 * kLetter) : widest;
  }

  void measure() {
    for (std::size_t p = 0; p < areas_.size(); ++p) {
      double& before = before_[p % before_.size()];
      before = std::max(
          before, (names_y(p) ? widest_tick(areas_[p].y) + 12 : 0) + (labels_y(p) ? kLine + 2 : 0));
      below_ = std::max(below_, room_below(p));
      if (!figure_.panels[p].title.empty()) above_ = kLine + 8;
    }
    width_ = kEdge + (figure_.shade_label.empty() ? 0 : kShadeKey);
    for (const double before : before_) width_ += before + figure_.panel_width + kAfterPanel;
    for (const Layer& entry : legend_) {
      entry_width_ =
          std::max(entry_width_, kSample + 22 + width_in_points(shortened(entry.series, 60)));
    }
    width_ =
        std::max({width_, entry_width_ + 2 * kEdge, width_in_points(figure_.heading) + 2 * kEdge,
                  width_in_points(figure_.stamp) + 2 * kEdge});
    entries_across_ = std::max(1, static_cast<int>((width_ - kEdge) / std::max(1.0, entry_width_)));
    const int legend_rows =
        (static_cast<int>(legend_.size()) + entries_across_ - 1) / entries_across_;
    if (legend_rows > 0)
      entries_across_ = (static_cast<int>(legend_.size()) + legend_rows - 1) / legend_rows;
    top_ = kEdge + kLine * (legend_rows + (figure_.heading.empty() ? 0 : 1));
    height_ =
        row_top((areas_.size() - 1) / before_.size() + 1) + (figure_.stamp.empty() ? 0 : kLine);
  }

  double row_top(std::size_t row) const {
    return top_ + static_cast<double>(row) * (above_ + figure_.panel_height + below_);
  }

  // At a distance from the left and from the top.
  void label(double x, double y, const std::string& text, const char* how) {
    if (text.empty()) return;
    body_ += fmt::format("set label {} at screen {:.4f},{:.4f} {} noenhanced front\n",
                         gnuplot_string(text), x / width_, 1 - y / height_, how);
  }

  void write_legend() {
    const double left = (width_ - entry_width_ * entries_across_ + 16) / 2;
    for (int i = 0; const Layer& entry : legend_) {
      const auto [row, column] = std::div(i++, entries_across_);
      const double x = left + entry_width_ * column;
      const double y = kEdge + kLine * (row + (figure_.heading.empty() ? 0.5 : 1.5));
      body_ += legend_sample(entry, (x + kSample / 2) / width_, 1 - y / height_,
                             kSample / 2 / width_, 5 / height_);
      label(x + kSample + 6, y, shortened(entry.series, 60), "left");
    }
  }

  void write_axis(char name, const Scale& scale, bool named, const char* how) {
    body_ += scale.gnuplot_commands(name);
    std::vector<std::string> ticks;
    for (const Tick& tick : scale.ticks()) {
      std::string format = named ? tick.label : "";
      replace_all(format, "%", "%%");
      ticks.push_back(fmt::format("{} {:.12g} {}", gnuplot_string(format), tick.value,
                                  tick.label.empty() ? 1 : 0));
    }
    body_ += fmt::format("set {}tics ({}) {} {}\n", name, fmt::join(ticks, ", "), how,
                         scale.is_logarithmic() ? "enhanced" : "noenhanced");
    if (std::isnan(scale.gap())) return;
    body_ += fmt::format(
        fmt::runtime(name == 'x' ? "set arrow from graph {0:.3f},0 to graph {0:.3f},1 {1}\n"
                                 : "set arrow from graph 0,{0:.3f} to graph 1,{0:.3f} {1}\n"),
        scale.gap(), "nohead dt (2,4) lc rgb '#777777'");
  }

  void write_shade_key() {
    const double top = top_ + above_;
    body_ += fmt::format(
        "set colorbox vertical user origin screen {:.4f},{:.4f} size screen {:.4f},{:.4f} "
        "noborder\n"
        "set cbtics ('0' 0, '50' 0.5, '100' 1) scale 0 offset -0.5,0\n",
        (width_ - kShadeKey) / width_, 1 - (top + figure_.panel_height) / height_, 10 / width_,
        figure_.panel_height / height_);
    label(width_ - 16, top + figure_.panel_height / 2, figure_.shade_label, "center rotate by 90");
  }

  void write_panel(std::size_t p) {
    const Panel& panel = figure_.panels[p];
    const PlotArea& area = areas_[p];
    const std::size_t column = p % before_.size();
    double left = kEdge + before_[column];
    for (std::size_t c = 0; c < column; ++c) left += before_[c] + area.width + kAfterPanel;
    const double top = row_top(p / before_.size()) + above_;
    const double middle = left + area.width / 2;

    body_ += fmt::format(
        "set lmargin at screen {:.4f}; set rmargin at screen {:.4f}\n"
        "set tmargin at screen {:.4f}; set bmargin at screen {:.4f}\n",
        left / width_, (left + area.width) / width_, 1 - top / height_,
        1 - (top + area.height) / height_);
    label(middle, top - 10,
          shortened(panel.title, static_cast<std::size_t>(area.width / kLetter) + 3),
          "center font 'sans-serif Bold,12'");
    label(middle, top + area.height + room_below(p) - 11, panel.x.label, "center");
    if (labels_y(p))
      label(left - before_[column] + 6, top + area.height / 2, panel.y.label,
            "center rotate by 90");
    for (const Annotation& note : panel.notes) {
      label(left + area.width * area.x.place(note.x),
            top + area.height * (1 - area.y.place(note.y)), note.text,
            note.light ? "center textcolor rgb 'white'" : "center");
    }
    write_axis(
        'x', area.x, true,
        slanted_width(p) > 0 ? "rotate by 45 right offset 0,0" : "norotate center offset 0,0.2");
    write_axis('y', area.y, names_y(p), "offset 0.4,0");
    const bool has_cells = std::ranges::count(panel.layers, Layer::kCells, &Layer::kind) > 0;
    body_ +=
        has_cells ? "unset grid\n" : "set grid xtics ytics back lt 1 lw 0.6 lc rgb '#E6E6E6'\n";
    if (panel.is_bare) body_ += "unset grid; unset border; unset xtics; unset ytics\n";
    body_ += "unset colorbox\n";
    if (p == 0 && !figure_.shade_label.empty()) write_shade_key();

    std::vector<std::string> elements = plot_elements(panel, area, blocks_);
    if (elements.empty()) elements.emplace_back("NaN");
    body_ += fmt::format("plot {}\n", fmt::join(elements, ", \\\n  "));
    if (panel.is_bare) body_ += "set border 3 lc rgb '#555555'; set tics nomirror out\n";
    body_ +=
        "unset label; unset arrow; unset object\nunset logscale; unset nonlinear x; unset "
        "nonlinear y\n\n";
  }

  const Figure& figure_;
  std::vector<PlotArea> areas_;
  std::vector<Layer> legend_;
  std::vector<double> before_;  // the room to the left of each column of panels
  double above_ = 8, below_ = 0, top_ = 0, width_ = 0, height_ = 0, entry_width_ = 0;
  int entries_across_ = 1;
  DataBlocks blocks_;
  std::string body_;
};

}  // namespace

std::string framed_script(const std::string& name, double width, double height,
                          const std::string& data, const std::string& commands) {
  return "# The data come first, and then each panel's axes and plot. Draw it with gnuplot.\n"
         "set encoding utf8\n" +
         data + fmt::format(kFrame, width, height, gnuplot_string(name), commands);
}

std::string gnuplot_script(const Figure& figure) {
  return figure.log ? composite_log_script(figure) : ScriptWriter(figure).script();
}

}  // namespace memeplex
