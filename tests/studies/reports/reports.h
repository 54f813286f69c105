#pragma once

#include <algorithm>

#include "base/files.h"
#include "support/testing.h"

namespace memeplex {

// Runs the YAML text, into study.h5.
inline void run_study(const Sandbox& sandbox, const std::string& text, const Words& options = {}) {
  sandbox.write("study.yaml", text);
  sandbox.succeed(Words{"run", "study.yaml"} + options);
}

inline Outcome report_of(const Sandbox& sandbox, const Words& options) {
  return sandbox.succeed(Words{"report", "study.h5"} + options);
}

// The rows with these values.
inline Rows rows_with(Rows rows, const Rows::value_type& wanted) {
  std::erase_if(rows, [&](const auto& row) { return !std::ranges::includes(row, wanted); });
  return rows;
}

inline std::vector<double> column_numbers(const Rows& rows, const std::string& column) {
  std::vector<double> numbers;
  for (const auto& row : rows) numbers.push_back(number_in(row.at(column)));
  return numbers;
}

// The names of the figures in a folder, having checked that each is there in every form.
inline Words figures_in(const fs::path& folder) {
  Words names;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    if (file.path().extension() != ".csv") continue;
    const auto start = [&](const char* form) {
      return read_file(fs::path(file).replace_extension(form)).substr(0, 4);
    };
    CHECK(start("svg") + start("pdf") + start("png") == "<?xm%PDF\x89PNG");
    names.push_back(file.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace memeplex
