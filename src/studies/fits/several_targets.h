#pragma once

#include "studies/study_kind.h"

// A study of several targets is stored as the studies of each, one after another. It is taken apart
// again before anything reads it, so that tables, figures and models see one target at a time.

namespace memeplex {

// From the manifests of the single targets. `data` is the study's setting, as it was given.
Manifest joined_targets(const std::vector<Manifest>& singles, const Setting& data);

// Empty if it has one target. It refuses results that cannot be taken apart.
std::vector<TargetResults> results_by_target(const Results& results);

}  // namespace memeplex
