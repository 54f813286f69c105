#pragma once

#include <vector>

#include "base/files.h"

namespace memeplex {

// The files that a name or a pattern such as wells/*.las stands for. A folder stands for its LAS
// files, or if it has none for its CSV files, or else for its workbooks.
std::vector<fs::path> files_matching(const fs::path& whole);

}  // namespace memeplex
