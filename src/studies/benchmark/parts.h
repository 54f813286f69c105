#pragma once

#include "stats/significance.h"
#include "studies/benchmark/tournament.h"

namespace memeplex {

struct MeanRanks {
  Friedman test;
  std::uint64_t problems;  // on which each of the algorithms has a result
};

// Of some algorithms among themselves. Nothing unless there are two, with a problem in common.
std::optional<MeanRanks> ranking_of(const std::vector<ProblemResults>& contests,
                                    const std::vector<std::size_t>& algorithms);

// Each algorithm as print names it, with a dagger if it is imported, and the caption's word on
// that.
std::vector<std::string> printed_labels(const Report& report);
std::string explain_dagger(const Report& report);

Table rank_sum_table(const Report& report);
Table ranks_table(const Report& report);
Table dimension_ranks_table(const Report& report);
Table signed_rank_table(const Report& report);

PrintLayout benchmark_summary_layout(const Report& report);
PrintLayout rank_sum_layout(const Report& report);
PrintLayout running_time_layout(const Report& report);
PrintLayout ranks_layout(const Report& report);
PrintLayout dimension_ranks_layout(const Report& report);
PrintLayout signed_rank_layout(const Report& report);

std::vector<std::string> benchmark_findings(const Report& report);

std::vector<Figure> benchmark_figures(const Report& report);
// One for each algorithm, with a panel for each problem of two dimensions.
std::vector<Figure> search_figures(const Report& report,
                                   const std::vector<ProblemResults>& contests);

// For the values of variable j.
Axis axis_of(const Space& space, std::size_t j);
// One for each problem whose evaluations are kept, with a panel for each variable.
std::vector<Figure> variable_figures(const std::vector<ProblemResults>& contests);

}  // namespace memeplex
