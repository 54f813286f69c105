#pragma once

#include "base/options.h"
#include "optimize/algorithms/cmaes_search.h"

namespace memeplex {

// What `cmaes` learns with these options. Where they lack `exact`, it never lags.
CmaesSearch::Form covariance_form(const Options& options, std::size_t dimension);

}  // namespace memeplex
