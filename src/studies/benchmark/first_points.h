#pragma once

#include "optimize/run.h"
#include "problems/problem.h"
#include "store/saved_evaluation.h"

// Whether a user's function is costly, by the time that its first points take.

namespace memeplex {

// Evaluates a run's first points one by one, until that is plain.
std::vector<SavedEvaluation> first_evaluations(const RunPlan& plan, const Problem& problem,
                                               Objective& objective);

bool look_costly(std::span<const SavedEvaluation> first);
// Whether several were slow, if too few for that.
bool look_partly_costly(std::span<const SavedEvaluation> first);

}  // namespace memeplex
