#include "render/figure.h"

#include "render/composite_log.h"

namespace memeplex {
namespace {

Cell coordinate_on(const Axis& axis, double value) {
  if (axis.categories.empty() || std::isnan(value)) return value;
  return axis.categories.at(static_cast<std::size_t>(value));
}

void add_log_rows(const CompositeLog& log, const Table::Sink& add) {
  const double none = NAN;
  for (const CompositeLog::Top& top : log.tops)
    add({"tops", top.name, "zone", none, none, top.depth, top.base, none});
  for (const Track& track : log.tracks) {
    for (const TrackLayer& layer : track.layers) {
      const bool are_blocks = layer.kind == TrackLayer::kBlocks;
      for (const DataPoint& d : layer.data) {
        if (std::isnan(d.x) && std::isnan(d.y)) continue;
        add({track.title.empty() ? std::string_view("inputs") : track.title, layer.name,
             are_blocks ? "interval" : "row", are_blocks ? none : d.x, d.y, d.low, d.high,
             d.value});
      }
    }
  }
}

}  // namespace

Table figure_data(const Figure& figure) {
  Table table{{"panel", "series", "part", "x", "y", "low", "high", "value"}};
  if (!figure.stamp.empty()) table.columns.emplace_back("note");
  table.rows = [&figure](const Table::Sink& sink) {
    const auto add = [&](Row row) {
      if (!figure.stamp.empty()) row.emplace_back(figure.stamp);
      sink(row);
    };
    if (figure.log) add_log_rows(*figure.log, add);
    for (const Panel& panel : figure.panels) {
      for (const Layer& layer : panel.layers) {
        for (const DataPoint& d : layer.data) {
          if (std::isnan(d.x) && std::isnan(d.y)) continue;
          add({panel.title, layer.series, layer.part, coordinate_on(panel.x, d.x),
               coordinate_on(panel.y, d.y), d.low, d.high, d.value});
        }
      }
    }
  };
  return table;
}

}  // namespace memeplex
