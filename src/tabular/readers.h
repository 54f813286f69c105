#pragma once

#include "base/files.h"
#include "tabular/sheet.h"

namespace memeplex {

struct ReadOptions {
  char decimal = 0;      // of a table; 0 to tell it from the numbers
  std::string encoding;  // of a table; empty if its bytes are to be taken as they are
};

// "point" or "comma"; 0 for anything else.
inline char decimal_mark_named(std::string_view name) {
  return name == "point" ? '.' : name == "comma" ? ',' : '\0';
}

// A LAS file or a table, whichever its content shows it to be.
Sheet read_sheet(const fs::path& path, const ReadOptions& options = {});
// `name` is the file's, for messages and for its extension.
Sheet parse_sheet(std::string text, const std::string& name, const ReadOptions& options = {});

void read_las(std::string_view text, Sheet& sheet);
// The table begins at `start`.
void read_table(std::string text, std::size_t start, const ReadOptions& options, Sheet& sheet);

// A column of a table as it was typed, for names such as 007.
std::vector<std::string> column_texts(const Sheet& sheet, std::size_t column);

}  // namespace memeplex
