#pragma once

#include <map>

#include "base/files.h"

namespace memeplex {

// Contents, by path within a folder.
using OutputFiles = std::map<std::string, std::string>;

// Replaces only files that an earlier report wrote and nobody has changed since, unless `fresh`.
// It checks them all before it writes any. The folder's .memeplex-report lists what was written.
void write_output_files(const fs::path& folder, const OutputFiles& files, bool fresh);

// Replaces only a file that starts with `signature`, unless `fresh`.
void write_signed_file(const fs::path& path, const std::string& text, std::string_view signature,
                       bool fresh);

}  // namespace memeplex
