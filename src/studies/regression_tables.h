#pragma once

#include "studies/regression_scores.h"

namespace memeplex {

std::vector<TableKind> regression_tables();

}  // namespace memeplex
