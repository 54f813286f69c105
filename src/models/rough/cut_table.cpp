#include "models/rough/cut_table.h"

#include <algorithm>

namespace memeplex {
namespace {

DecisionTable make_table(const Dataset& dataset, const RowList& rows,
                         const Discretizer& discretizer, std::vector<std::vector<double>>& cuts) {
  const std::vector<double> targets = pick_rows(dataset.target, rows);
  const Codes classes(targets.begin(), targets.end());
  const auto column = [&](std::size_t input) { return pick_rows(dataset.columns[input], rows); };
  const auto codes = [&](std::size_t input) {
    const std::size_t labels = dataset.variables[input].labels.size();
    if (labels == 0) return intervals_of(column(input), cuts[input]);
    Codes places(rows.size());
    std::ranges::transform(column(input), places.begin(), [&](double label) {
      return std::isnan(label) ? labels : static_cast<std::size_t>(label);
    });
    return places;
  };
  std::vector<std::size_t> numeric;
  for (std::size_t input = 0; input < dataset.input_count; ++input) {
    if (dataset.variables[input].labels.empty()) numeric.push_back(input);
  }
  for (const std::size_t input : numeric) cuts[input] = discretizer.cuts(column(input), classes);
  DecisionTable table(classes, dataset.input_count, codes);
  for (const std::size_t bins : discretizer.refinements()) {
    if (2 * table.full_positive() >= rows.size()) break;
    bool finer = false;
    for (const std::size_t input : numeric)
      finer = discretizer.refine(column(input), bins, cuts[input]) || finer;
    if (finer) table = DecisionTable(classes, dataset.input_count, codes);
  }
  return table;
}

}  // namespace

CutTable::CutTable(const Dataset& dataset, const RowList& rows, const Discretizer& discretizer)
    : cuts(dataset.input_count), table(make_table(dataset, rows, discretizer, cuts)) {}

}  // namespace memeplex
