#include "models/dataset_check.h"
#include "tabular/vocabulary.h"

namespace memeplex {

std::vector<Misfit> check_wells(const Dataset& dataset, const RowList& rows,
                                const std::vector<std::size_t>& inputs) {
  std::vector<std::size_t> checked = inputs;
  // Wells differ in these by design.
  std::erase_if(checked, [&](std::size_t input) {
    const Variable& variable = dataset.variables[input];
    return variable.role == Variable::kDepth || variable.is_indicator ||
           measures_depth(variable.name) || find_log_kind(variable.name) == find_log_kind("CALI");
  });
  Columns curves;
  for (const std::size_t input : checked) curves.push_back(pick_rows(dataset.columns[input], rows));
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
  return misfits;
}

}  // namespace memeplex
