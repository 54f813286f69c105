#pragma once

// Between the installed interface and the inside.

#include "memeplex/api.h"
#include "optimize/fronts/front_optimizer.h"
#include "problems/problem.h"

namespace memeplex {

Problem adapt_problem(const api::BatchFunction& function, const api::Problem& problem);
api::BatchFunction over_batches(api::Function function, const api::Problem& problem);
FrontKind adapt_optimizer(const std::string& name, api::OwnOptimizer::Make make);

}  // namespace memeplex
