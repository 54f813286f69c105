#pragma once

#include "models/well_check.h"
#include "wells/dataset.h"

namespace memeplex {

// The check of the wells that these rows lie in; wells are the dataset's, and curves count among
// its variables and then the target.
std::vector<Misfit> check_wells(const Dataset& dataset, const RowList& given_rows,
                                const std::vector<std::size_t>& inputs);

}  // namespace memeplex
