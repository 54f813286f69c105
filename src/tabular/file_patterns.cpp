#include "tabular/file_patterns.h"

#include <fnmatch.h>

#include <algorithm>

namespace memeplex {

std::vector<fs::path> files_matching(const fs::path& whole) {
  if (fs::is_regular_file(whole)) return {whole};
  if (fs::is_directory(whole)) {
    for (const char* pattern : {"*.las", "*.csv", "*.xlsx"}) {
      if (std::vector<fs::path> files = files_matching(whole / pattern); !files.empty())
        return files;
    }
    return {};
  }
  std::vector<fs::path> folders = {whole.parent_path()};
  if (folders[0].string().find_first_of("*?") != std::string::npos) {
    folders.clear();
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(whole.parent_path().parent_path(), absent)) {
      if (fnmatch(whole.parent_path().filename().c_str(), entry.path().filename().c_str(),
                  FNM_PERIOD) == 0)
        folders.push_back(entry);
    }
  }
  std::vector<fs::path> files;
  for (const fs::path& folder : folders) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) {
      // Excel keeps ~$NAME beside a workbook that is open.
      if (entry.is_regular_file() && !entry.path().filename().string().starts_with("~$") &&
          fnmatch(whole.filename().c_str(), entry.path().filename().c_str(),
                  FNM_CASEFOLD | FNM_PERIOD) == 0) {
        files.push_back(entry);
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace memeplex
