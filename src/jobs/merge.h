#pragma once

#include <vector>

#include "core/files.h"
#include "store/results.h"

namespace memeplex {

// Writes the runs of all parts to `output`, along with those already there. The parts must be of
// one study, and cover it unless `partial` is set.
Results merge_parts(const std::vector<fs::path>& parts, const fs::path& output, bool partial,
                    bool fresh);

}  // namespace memeplex
