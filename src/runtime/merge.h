#pragma once

#include <vector>

#include "base/files.h"
#include "store/saved_work.h"

namespace memeplex {

// The study with the series of both. It fails with what keeps them apart.
using Join = Manifest (*)(const Manifest&, const Manifest&);

// See `merge`.
Results merge_parts(const std::vector<fs::path>& parts, const fs::path& output, bool partial,
                    bool fresh, Admit admit, Join join);

}  // namespace memeplex
