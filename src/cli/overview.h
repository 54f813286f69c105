#pragma once

#include "base/files.h"
#include "tabular/read_options.h"
#include "wells/wells.h"

namespace memeplex {

// Prints the wells of a folder by their logs, and then what is wrong with its files. With `as_csv`
// it prints only the first table. Returns the exit status.
int show_overview(const fs::path& folder, const ReadOptions& options, const FileHints& hints,
                  bool as_csv);

}  // namespace memeplex
