#pragma once

#include "studies/benchmark/settings.h"
#include "studies/study_kind.h"

namespace memeplex {

// Estimates of what a benchmark run costs. They steer the layout, the memory check and the time
// shown, and never a result.

Workload benchmark_workload(const BenchmarkSettings& settings, const Algorithm& algorithm,
                            const Problem& problem, Budget budget, bool pooled);

// At least 1.
std::uint64_t evaluations_per_millisecond(const Algorithm& algorithm, const Problem& problem);

// The seconds of a whole run, from the start of one. `slow_seconds` remembers the cost of an
// objective that is too slow to try more than once.
double time_by_trial(RunPlan plan, const Problem& problem, Objective& objective,
                     std::optional<double>& slow_seconds);

}  // namespace memeplex
