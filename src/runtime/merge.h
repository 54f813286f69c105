#pragma once

#include <vector>

#include "base/files.h"
#include "store/saved_work.h"

namespace memeplex {

// See `merge`.
Results merge_parts(const std::vector<fs::path>& parts, const fs::path& output, bool partial,
                    bool fresh, Admit admit);

}  // namespace memeplex
