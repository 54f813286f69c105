#pragma once

#include "base/entries.h"
#include "optimize/run.h"

namespace memeplex {

// A way to name an optimiser that lies in a file of the user's.
struct OutsideKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
  // Loads the code, and refuses it if it is unfit.
  FrontKind (*resolve)(const Options&, const std::filesystem::path& folder);
};

const std::vector<OutsideKind>& outside_kinds();

// Nothing if the entry is of none of those kinds.
std::optional<Algorithm> read_outside_algorithm(const Entry& entry,
                                                const std::filesystem::path& folder);

}  // namespace memeplex
