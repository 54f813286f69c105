#include "tabular/file_patterns.h"

#include <fnmatch.h>

#include <algorithm>

namespace memeplex {

std::vector<fs::path> files_matching(const fs::path& whole) {
  if (fs::is_regular_file(whole)) return {whole};
  if (fs::is_directory(whole)) {
    const std::vector<fs::path> logs = files_matching(whole / "*.las");
    return logs.empty() ? files_matching(whole / "*.csv") : logs;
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
      if (entry.is_regular_file() &&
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
