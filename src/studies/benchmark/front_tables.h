#pragma once

#include "studies/benchmark/front_scores.h"

// The tables and sentences about several objectives. All take scored results.

namespace memeplex {

Table front_table(const Results& results);
Table best_front_table(const Results& results);
Table objectives_table(const Results& results);
Table trade_offs_table(const Results& results);

// What the table `runs` gains.
std::vector<std::string> front_score_columns();
Row front_score_cells(const Series& series, const Record& run);

// The place on a front of the point whose worst objective is least bad, as a share of its range.
std::size_t compromise_of(ObjectiveRows front);

// Whether the hypervolume of any of its runs is.
bool is_estimated(const Results& results, const Series& series);
// For a caption; empty if no problem has several objectives.
std::string explain_indicators(const Results& results);
std::vector<std::string> front_findings(const Report& report);

}  // namespace memeplex
