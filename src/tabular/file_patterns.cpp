#include "tabular/file_patterns.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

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

std::vector<fs::path> tables_passed_over(const std::vector<fs::path>& names,
                                         const std::vector<fs::path>& read) {
  std::vector<fs::path> tables;
  for (const fs::path& name : names) {
    if (!fs::is_directory(name)) continue;
    for (const char* pattern : {"*.csv", "*.tsv", "*.xlsx"})
      std::ranges::move(files_matching(name / pattern), std::back_inserter(tables));
  }
  if (tables.empty()) return tables;
  std::set<fs::path> known;
  for (const fs::path& file : read) known.insert(fs::absolute(file).lexically_normal());
  std::erase_if(tables, [&](const fs::path& table) {
    return !known.insert(fs::absolute(table).lexically_normal()).second;
  });
  return tables;
}

std::string passed_over_note(const fs::path& table) {
  return table.string() +
         ": in the folder but not used; to use it, name it among the files, or as tops or core";
}

}  // namespace memeplex
