#include "render/figure.h"

namespace memeplex {
namespace {

Cell coordinate_on(const Axis& axis, double value) {
  if (axis.categories.empty() || std::isnan(value)) return value;
  return axis.categories.at(static_cast<std::size_t>(value));
}

}  // namespace

Table figure_data(const Figure& figure) {
  Table table{{"panel", "series", "part", "x", "y", "low", "high", "value"}};
  if (!figure.stamp.empty()) table.columns.emplace_back("note");
  table.rows = [&figure](const Table::Sink& sink) {
    for (const Panel& panel : figure.panels) {
      for (const Layer& layer : panel.layers) {
        for (const DataPoint& d : layer.data) {
          if (std::isnan(d.x) && std::isnan(d.y)) continue;
          Row row = {panel.title, layer.series, layer.part};
          row.insert(row.end(), {coordinate_on(panel.x, d.x), coordinate_on(panel.y, d.y), d.low,
                                 d.high, d.value});
          if (!figure.stamp.empty()) row.emplace_back(figure.stamp);
          sink(row);
        }
      }
    }
  };
  return table;
}

}  // namespace memeplex
