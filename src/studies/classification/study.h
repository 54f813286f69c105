#pragma once

#include "base/options.h"
#include "runtime/study.h"
#include "store/results_check.h"

namespace memeplex {

std::unique_ptr<Study> make_classification(const Options& options, const fs::path& folder);

// Refuses stored results whose parts do not fit one another.
void check_classification(const ResultsCheck& check);

}  // namespace memeplex
