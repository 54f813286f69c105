#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/setting.h"

namespace memeplex {

// A file or folder that a problem's values depend on.
class InputFile {
 public:
  InputFile(std::string given_name, fs::path where);

  // Throws if it has changed since then, so that two objectives are never mixed.
  void require_unchanged() const;

  std::string name;  // in the settings
  fs::path path;
  std::uint64_t hash;

 private:
  mutable std::uint64_t stamp_;
};

// A map from their names to their hashes.
Setting hashes_of(const std::vector<InputFile>& files);

// The files and folders under `folder`, relative to it and in order. Links are followed.
std::vector<fs::path> entries_under(const fs::path& folder, std::size_t most_entries);

}  // namespace memeplex
