#pragma once

#include "studies/study.h"

namespace memeplex {

std::vector<TableKind> regression_tables();

// Says so if the mean or ridge regression beats a model on held-out rows; else empty.
std::string baseline_warning(const Results& results, const std::string& model);

}  // namespace memeplex
