#pragma once

#include "studies/report.h"

// A parameter study. Its entries are known by their labels, such as "de f=0.5 cr=0.9".

namespace memeplex {

// The table, with a last column for each swept parameter.
Table with_parameters(Table table, const Report& report);

// Each sweep's entries are ranked among themselves.
Table sweep_table(const Report& report);
PrintLayout sweep_layout(const Report& report);
std::vector<Figure> sweep_figures(const Report& report);
std::vector<std::string> sweep_findings(const Report& report);

}  // namespace memeplex
