#include "wells/indicators.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace memeplex {

std::vector<double> indicator_of(std::vector<double> codes, double code) {
  for (double& value : codes) {
    if (!std::isnan(value)) value = value == code ? 1 : 0;
  }
  return codes;
}

void encode_text_inputs(Dataset& dataset, const Setting& where) {
  if (std::ranges::all_of(dataset.variables,
                          [](const Variable& one) { return one.labels.empty(); }))
    return;
  std::vector<Variable> variables = std::exchange(dataset.variables, {});
  std::vector<std::vector<double>> columns = std::exchange(dataset.columns, {});
  const std::set<std::size_t> classes = std::exchange(dataset.well_logs.classes, {});
  const std::optional<std::size_t> density = dataset.density;
  std::vector<WellLogs::Interval>& wells = dataset.well_logs.wells;
  std::vector<std::vector<std::vector<double>>> logs;
  logs.reserve(wells.size());
  for (WellLogs::Interval& well : wells) logs.push_back(std::exchange(well.logs, {}));

  for (std::size_t v = 0; v < variables.size(); ++v) {
    const auto add = [&](Variable variable, auto values_of) {
      if (classes.contains(v)) dataset.well_logs.classes.insert(dataset.variables.size());
      dataset.variables.push_back(std::move(variable));
      dataset.columns.push_back(values_of(columns[v]));
      for (std::size_t w = 0; w < wells.size(); ++w) wells[w].logs.push_back(values_of(logs[w][v]));
    };
    const Variable& text = variables[v];
    if (text.labels.empty()) {
      if (density == v) dataset.density = dataset.variables.size();
      add(text, [](std::vector<double>& values) { return std::move(values); });
      continue;
    }
    std::set<double> codes;
    for (const double code : columns[v]) {
      if (!std::isnan(code)) codes.insert(code);
    }
    if (codes.size() > kMostIndicators)
      where.refuse(
          "{} has {}, and the limit for a categorical input is {}; group them, or leave it out",
          text.name, counted(codes.size(), "label"), kMostIndicators);
    for (const double code : codes) {
      const std::string& label = text.labels[static_cast<std::size_t>(code)];
      add({.name = text.name + "=" + label,
           .role = text.role,
           .labels = {label},
           .is_indicator = true,
           .revised = text.revised},
          [&](const std::vector<double>& values) { return indicator_of(values, code); });
    }
  }
  dataset.input_count += dataset.variables.size() - variables.size();
}

}  // namespace memeplex
