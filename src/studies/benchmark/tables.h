#pragma once

#include "studies/study_kind.h"

namespace memeplex {

std::vector<TableKind> benchmark_tables();
Overview benchmark_overview(const Results& results);

}  // namespace memeplex
