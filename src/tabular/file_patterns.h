#pragma once

#include <vector>

#include "base/files.h"

namespace memeplex {

// The files that a name or a pattern such as wells/*.las stands for. A folder stands for its LAS
// files, or if it has none for its CSV files, or else for its workbooks.
std::vector<fs::path> files_matching(const fs::path& whole);

// The tables and workbooks that lie in the folders among `names`, and are not among those `read`.
std::vector<fs::path> tables_passed_over(const std::vector<fs::path>& names,
                                         const std::vector<fs::path>& read);
std::string passed_over_note(const fs::path& table);

}  // namespace memeplex
