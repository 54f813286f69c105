#pragma once

#include "studies/benchmark/series_rows.h"

// The tables that show points. They include the runs that are under way.

namespace memeplex {

// The variables of a series, as far as the tables need them.
Space space_of(const Series& series);
// With the objective first.
std::vector<std::string> outputs_of(const Series& series);

Table points_table(const Results& results);
Table best_table(const Results& results);
Table evaluations_table(const Results& results);

}  // namespace memeplex
