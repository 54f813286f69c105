#pragma once

#include "studies/study_kind.h"

namespace memeplex {

// What a regression study says of its inputs and wells, and of how `auto` came about.
Table importance_table(const Results& results);
Table recipes_table(const Results& results);
Table well_check_table(const Results& results);

// One for each well with a curve at fault.
std::vector<std::string> well_warnings(const Manifest& manifest);

}  // namespace memeplex
