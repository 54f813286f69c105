#include "render/gnuplot_layers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "render/markup.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart. Their
// yellow is too pale for a line.
constexpr std::array kColours = {"0072B2", "D55E00", "009E73", "CC79A7",
                                 "E69F00", "56B4E9", "000000"};
constexpr std::array kDashes = {"solid", "(8,4)", "(2,4)", "(10,4,2,4)"};
constexpr std::array kMarkerTypes = {7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 2};

std::size_t number_of(const Layer& layer) { return std::max(0, layer.style); }

std::string colour_of(const Layer& layer) {
  return fmt::format("rgb '#{}'", layer.style == kBlack  ? "000000"
                                  : layer.style == kPale ? "C4C4C4"
                                  : layer.style == kGrey
                                      ? "999999"
                                      : kColours[number_of(layer) % kColours.size()]);
}

std::string stroke_of(const Layer& layer) {
  const bool guides = layer.kind == Layer::kGuide;
  return fmt::format("lc {} lw {} dt {}", colour_of(layer),
                     guides || layer.style == kPale ? 1 : 1.5,
                     kDashes[guides ? 1 : number_of(layer) / kColours.size() % kDashes.size()]);
}

std::string marker_of(const Layer& layer) {
  const auto [type, size] =
      layer.kind == Layer::kCurve
          ? std::pair(kMarkerTypes[number_of(layer) % kMarkerTypes.size()], 0.75)
      : layer.kind == Layer::kRings ? std::pair(6, 1.3)
      : layer.kind == Layer::kRug   ? std::pair(2, 0.7)
      : layer.kind == Layer::kDots  ? std::pair(7, 0.35)
                                    : std::pair(7, 0.8);
  return fmt::format("pt {} ps {}*marker lc {}", type, size, colour_of(layer));
}

std::string fill_of(const Layer& layer) {
  return fmt::format("fc {} fs transparent solid {} noborder", colour_of(layer),
                     layer.kind == Layer::kBand ? layer.opacity : 0.6);
}

struct Vertex {
  bool exists() const { return std::isfinite(x) && std::isfinite(y); }
  std::string text() const { return fmt::format("{} {}", x, y); }

  double x, y;
};

// One end of an extent, moved `aside` along the other axis.
Vertex end_of(const DataPoint& d, double end, double aside = 0) {
  return std::isnan(d.x) ? Vertex{end, d.y + aside} : Vertex{d.x + aside, end};
}

std::string value_text(const DataPoint& d) {
  return std::isnan(d.value) ? "" : fmt::format(" {}", d.value);
}

std::string line_rows(const Layer& layer) {
  std::string rows;
  for (const DataPoint& d : layer.data) {
    const Vertex vertex{d.x, d.y};
    if (vertex.exists()) rows += vertex.text();
    if (vertex.exists() || (!rows.empty() && !rows.ends_with("\n\n"))) rows += '\n';
  }
  return rows;
}

// Staggered, so that equal curves show each other's.
std::string curve_marker_rows(const Layer& layer, const PlotArea& area) {
  std::string rows;
  const double spacing = layer.data.size() > 16 ? 0.22 : 0;
  double next = spacing * (0.3 + std::fmod(0.382 * static_cast<double>(number_of(layer)), 1));
  for (const DataPoint& d : layer.data) {
    const Vertex vertex{d.x, d.y};
    if (!vertex.exists() || area.x.place(d.x) < next) continue;
    rows += vertex.text() + '\n';
    next = area.x.place(d.x) + spacing;
  }
  return rows;
}

// Leaves out the dots that an earlier one hides, which keeps the files of large studies small.
std::string dot_rows(const Layer& layer, const PlotArea& area) {
  constexpr double kGrainPoints = 1.5;
  std::string rows;
  std::set<std::pair<long, long>> covered;
  for (const DataPoint& d : layer.data) {
    const Vertex vertex{d.x, d.y};
    if (!vertex.exists()) continue;
    const double height = std::clamp(area.y.place(d.y), -1.0, 2.0);
    const std::pair grain(std::lround(area.x.place(d.x) * area.width / kGrainPoints),
                          std::lround(height * area.height / kGrainPoints));
    if (covered.insert(grain).second) rows += vertex.text() + value_text(d) + '\n';
  }
  return rows;
}

std::string rug_rows(const Layer& layer) {
  std::string rows;
  for (const DataPoint& d : layer.data) rows += fmt::format("{}\n", d.x);
  return rows;
}

// An outline for each unbroken stretch.
std::string band_rows(const Layer& layer) {
  std::string rows;
  std::vector<Vertex> way_back;
  const auto close = [&] {
    if (way_back.empty()) return;
    for (; !way_back.empty(); way_back.pop_back()) rows += way_back.back().text() + '\n';
    rows += '\n';
  };
  for (const DataPoint& d : layer.data) {
    const Vertex low = end_of(d, d.low);
    const Vertex high = end_of(d, d.high);
    if (low.exists() && high.exists()) {
      rows += low.text() + '\n';
      way_back.push_back(high);
    } else {
      close();
    }
  }
  close();
  return rows;
}

// The two ends of each stroke, or two opposite corners of each box and its value.
std::string extent_rows(const Layer& layer) {
  std::string rows;
  const bool is_box = layer.kind == Layer::kCells || layer.kind == Layer::kBars;
  const double half = layer.kind == Layer::kRanges ? 0 : layer.thickness / 2;
  const auto corner = [&](const DataPoint& d, double end, double side) {
    if (layer.kind == Layer::kCells) return Vertex{d.x + side / 2, d.y + side / 2};
    if (layer.kind == Layer::kStrokes) return Vertex{d.x, d.y + side * half};
    return end_of(d, end, side * half);
  };
  for (const DataPoint& d : layer.data) {
    const Vertex from = corner(d, d.low, -1);
    const Vertex to = corner(d, d.high, 1);
    if (!from.exists() || !to.exists()) continue;
    rows += is_box ? fmt::format("{} {}{}\n", from.text(), to.text(), value_text(d))
                   : fmt::format("{}\n{}\n\n", from.text(), to.text());
  }
  return rows;
}

// At quantiles of the values, so that they suit any landscape. Empty if it is flat.
std::string contour_block(const Layer& layer, DataBlocks& blocks) {
  std::vector<double> values;
  for (const DataPoint& d : layer.data) values.push_back(std::isfinite(d.value) ? d.value : NAN);
  const Quantiles quantiles(std::move(values));
  if (!(quantiles.at(0) < quantiles.at(1))) return "";
  std::set<double> levels;
  for (const double share : {0.02, 0.1, 0.25, 0.45, 0.7, 0.9}) levels.insert(quantiles.at(share));
  std::string rows;
  for (std::size_t i = 0; i < layer.data.size(); ++i) {
    const DataPoint& d = layer.data[i];
    if (i > 0 && d.y != layer.data[i - 1].y) rows += '\n';
    // A point that failed is as bad as the worst.
    rows += fmt::format("{} {} {}\n", d.x, d.y, std::isfinite(d.value) ? d.value : quantiles.at(1));
  }
  const std::string grid = DataBlocks::name_of(blocks.add(layer, rows));
  blocks.preparations += fmt::format(
      "set contour; unset surface; set cntrparam levels discrete {1}\n"
      "set format '%.12g'; set table {0}_levels; splot {0} with lines; unset table; set format\n",
      grid, fmt::join(levels, ", "));
  return grid + "_levels";
}

std::string comment_on(const Layer& layer) {
  return fmt::format("# {} {}\n", gnuplot_string(layer.series), gnuplot_string(layer.part));
}

// Calls `draw(rows, how)` for each part of a layer other than contours.
template <class Draw>
void draw_layer(const Layer& layer, const PlotArea& area, Draw draw) {
  switch (layer.kind) {
    case Layer::kCells:
      draw(
          extent_rows(layer),
          fmt::format(
              "using 1:2:1:3:2:4:(($5 - {}) / {:e}) with boxxyerror lc palette fs solid 1 noborder",
              layer.palest, layer.darkest - layer.palest));
      break;
    case Layer::kContours:
      break;
    case Layer::kBand:
      draw(band_rows(layer), "with filledcurves closed " + fill_of(layer));
      break;
    case Layer::kRanges:
    case Layer::kStrokes:
      draw(extent_rows(layer), "with lines lw 1.2 lc " + colour_of(layer));
      break;
    case Layer::kBars:
      draw(extent_rows(layer), "using 1:2:1:3:2:4 with boxxyerror " + fill_of(layer));
      break;
    case Layer::kShadedDots:
      draw(dot_rows(layer, area), "using 1:2:3 with points pt 7 ps 0.35*marker lc palette");
      break;
    case Layer::kCurve:
      draw(curve_marker_rows(layer, area), "with points " + marker_of(layer));
      [[fallthrough]];
    case Layer::kGuide:
    case Layer::kLine:
      draw(line_rows(layer), "with lines " + stroke_of(layer));
      break;
    case Layer::kRug:
      draw(rug_rows(layer), "using 1:(0.97) axes x1y2 with points " + marker_of(layer));
      break;
    case Layer::kDots:
    case Layer::kRings:
    case Layer::kMarkers:
      draw(dot_rows(layer, area), "using 1:2 with points " + marker_of(layer));
  }
}

}  // namespace

std::size_t DataBlocks::add(const Layer& layer, const std::string& rows) {
  blocks_.push_back(
      fmt::format("{}{} << END\n{}", comment_on(layer), name_of(blocks_.size()), rows));
  return blocks_.size() - 1;
}

void DataBlocks::extend(std::size_t block, const Layer& layer, const std::string& rows) {
  blocks_[block] += '\n' + comment_on(layer) + rows;
}

std::string DataBlocks::name_of(std::size_t block) { return fmt::format("$data{}", block + 1); }

std::string DataBlocks::text() const {
  std::string all;
  for (const std::string& block : blocks_) all += block + "END\n";
  return all;
}

std::vector<std::string> plot_elements(const Panel& panel, const PlotArea& area,
                                       DataBlocks& blocks) {
  // gnuplot's time grows with the square of the number of blocks. So in a crowded panel, layers
  // that look alike share one.
  constexpr std::size_t kMostApart = 100;
  std::vector<const Layer*> layers;
  layers.reserve(panel.layers.size());
  for (const Layer& layer : panel.layers) layers.push_back(&layer);
  std::ranges::stable_sort(layers, {}, &Layer::kind);
  std::vector<std::string> elements;
  std::map<std::pair<Layer::Kind, std::string>, std::size_t> shared;
  for (const Layer* layer : layers) {
    if (layer->kind == Layer::kContours) {
      if (const std::string block = contour_block(*layer, blocks); !block.empty())
        elements.push_back(block + " with lines lw 0.7 lc rgb '#AAAAAA'");
    }
    draw_layer(*layer, area, [&](const std::string& rows, const std::string& how) {
      if (rows.empty()) return;
      const auto [look, is_new] = shared.try_emplace({layer->kind, how});
      if (!is_new && layers.size() > kMostApart) return blocks.extend(look->second, *layer, rows);
      look->second = blocks.add(*layer, rows);
      elements.push_back(DataBlocks::name_of(look->second) + ' ' + how);
    });
  }
  return elements;
}

std::string legend_sample(const Layer& layer, double x, double y, double half_width,
                          double half_height) {
  const auto corners = [&](double rise) {
    return fmt::format("from screen {:.4f},{:.4f} to screen {:.4f},{:.4f}", x - half_width,
                       y - rise, x + half_width, y + rise);
  };
  if (layer.kind == Layer::kBand || layer.kind == Layer::kBars)
    return fmt::format("set object rectangle {} noclip {}\n", corners(half_height), fill_of(layer));
  const bool is_line = layer.kind == Layer::kLine || layer.kind == Layer::kGuide;
  std::string commands;
  if (is_line || layer.kind == Layer::kCurve)
    commands += fmt::format("set arrow {} nohead {}\n", corners(0), stroke_of(layer));
  if (!is_line)
    commands += fmt::format(
        "set label '' at screen {:.4f},{:.4f} point {}\n", x, y,
        marker_of(layer.kind == Layer::kDots ? Layer{.kind = Layer::kMarkers, .style = layer.style}
                                             : layer));
  return commands;
}

}  // namespace memeplex
