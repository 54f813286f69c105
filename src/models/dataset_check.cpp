#include "models/dataset_check.h"
#include "models/missing_logs.h"
#include "stats/quantiles.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

// Of each well, the rows that lack the fewest of these inputs, and at least a quarter of its rows.
// An estimate fits the other logs better than any measurement does, and the target worse.
RowList fullest_rows(const Dataset& dataset, const RowList& rows,
                     const std::vector<std::size_t>& inputs) {
  RowList kept;
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    std::vector<double> gaps;
    for (; end < rows.size() && dataset.well[rows[end]] == dataset.well[rows[first]]; ++end) {
      gaps.push_back(static_cast<double>(std::ranges::count_if(inputs, [&](std::size_t input) {
        return std::isnan(dataset.columns[input][rows[end]]);
      })));
    }
    const double most = lower_quantile(gaps, 0.25);
    for (std::size_t i = first; i < end; ++i) {
      if (gaps[i - first] <= most) kept.push_back(rows[i]);
    }
  }
  return kept;
}

}  // namespace

std::vector<Misfit> check_wells(const Dataset& dataset, const RowList& given_rows,
                                const std::vector<std::size_t>& inputs) {
  std::vector<std::size_t> checked = inputs;
  std::erase_if(checked, [&](std::size_t input) {
    const Variable& variable = dataset.variables[input];
    // Wells differ in these by design.
    if (variable.role == Variable::kDepth || variable.is_indicator ||
        measures_depth(variable.name) || find_log_kind(variable.name) == find_log_kind("CALI") ||
        find_log_kind(variable.name) == find_log_kind("SP"))
      return true;
    // The median well must show how far a measured curve strays.
    std::vector<double> values = pick_rows(dataset.columns[input], given_rows);
    return 2 * drop_missing(values) > given_rows.size();
  });
  const RowList rows = fullest_rows(dataset, given_rows, checked);
  Columns by_variable(dataset.variables.size());
  for (const std::size_t input : checked)
    by_variable[input] = pick_rows(dataset.columns[input], rows);
  if (dataset.has_gaps()) MissingLogs(dataset, given_rows, checked).fill(by_variable, rows.size());
  Columns curves;
  for (const std::size_t input : checked) curves.push_back(std::move(by_variable[input]));
  curves.push_back(pick_rows(dataset.target, rows));
  checked.push_back(dataset.variables.size());
  std::vector<std::uint32_t> wells = pick_rows(dataset.well, rows);
  std::vector<std::uint32_t> present;
  for (std::uint32_t& well : wells) {
    if (present.empty() || present.back() != well) present.push_back(well);
    well = present.size() - 1;
  }
  std::vector<Misfit> misfits = check_wells(curves, wells);
  for (Misfit& misfit : misfits) {
    misfit.well = present[misfit.well];
    misfit.curve = checked[misfit.curve];
  }
  // A curve that a well lacks has no misfit there.
  std::vector<std::vector<bool>> measured(dataset.wells.size(),
                                          std::vector<bool>(dataset.variables.size()));
  checked.pop_back();
  for (const std::size_t input : checked) {
    for (const std::uint32_t row : rows) {
      if (!std::isnan(dataset.columns[input][row])) measured[dataset.well[row]][input] = true;
    }
  }
  std::erase_if(misfits, [&](const Misfit& one) {
    return one.curve < dataset.variables.size() && !measured[one.well][one.curve];
  });
  return misfits;
}

}  // namespace memeplex
