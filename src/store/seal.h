#pragma once

#include "base/archive.h"
#include "base/files.h"

// HDF5 has no checksum for texts, and may crash or hang on a damaged heap. So a results file ends,
// past all that HDF5 reads, with the XXH64 of all its other bytes, which is checked before HDF5
// sees it. A tool that edits the file through HDF5 drops that ending, and the file then opens
// unchecked.

namespace memeplex {

Bytes sealed(Bytes image);

// Throws if the file has a seal that does not match.
void check_seal(const fs::path& path);

}  // namespace memeplex
