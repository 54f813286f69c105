#pragma once

#include "studies/benchmark/front_scores.h"
#include "studies/benchmark/tournament.h"

namespace memeplex {

// For each problem with several objectives, a figure with each algorithm's median front. A user's
// own problem also gets the best front of all runs, and its variables along it.
std::vector<Figure> front_figures(const Report& report,
                                  const std::vector<ProblemResults>& contests);

}  // namespace memeplex
