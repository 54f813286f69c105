#pragma once

#include "tabular/sheet.h"

namespace memeplex {

// Puts the index first, and each name over its own column, where ~Curve lists them in another
// order than the data. `headings` are the names on the ~A line.
void order_curves(const std::vector<std::string>& headings, Sheet& sheet);

// Whether the data end well short of STOP.
bool looks_cut_off(const Sheet& sheet);

// The unit of the index, from its own line or else from STRT or STOP.
std::string index_unit(const Sheet& sheet);

}  // namespace memeplex
