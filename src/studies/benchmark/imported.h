#pragma once

#include "studies/benchmark/settings.h"
#include "studies/study_kind.h"

// Results that others made. They are stored as runs, so that reports need no other file.

namespace memeplex {

Topic imported_topic();

// Removes the entries `imported` from a list of algorithms.
std::vector<ImportEntry> take_imports(Setting& list);

// The study, followed by a series for each imported algorithm and problem. `settings` are its own.
std::unique_ptr<Study> with_imports(std::unique_ptr<Study> study, const BenchmarkSettings& settings,
                                    const fs::path& folder);

}  // namespace memeplex
