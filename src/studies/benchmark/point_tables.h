#pragma once

#include "studies/benchmark/series_rows.h"

// The tables that show points. They include the runs that are under way.

namespace memeplex {

// The variables of a series, as far as the tables need them.
Space space_of(const Series& series);
// With the objective first.
std::vector<std::string> outputs_of(const Series& series);

// Empty unless there are several.
std::vector<std::string> objectives_of(const Series& series);

// A variable's value. A choice is its word, and an integer has no exponent.
Cell cell_of(const Space& space, std::size_t j, double value);
// As YAML.
std::string point_text(const Space& space, std::span<const double> values);

Table points_table(const Results& results);
Table best_table(const Results& results);
Table evaluations_table(const Results& results);

}  // namespace memeplex
