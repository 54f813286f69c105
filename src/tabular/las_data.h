#pragma once

#include "tabular/file_text.h"
#include "tabular/sheet.h"

namespace memeplex {

// What is left of a LAS file, and the number of the last line that was taken from it.
struct LasCursor {
  std::string_view text;
  std::uint32_t line = 0;
  FileText::Pass pass;
  bool dropped_fragment = false;  // the data before it ended in part of a row
};

struct LasDataFormat {
  bool wrapped = false;
  char delimiter = ' ';
};

// Reads rows into the sheet's curves, up to the next section, where it leaves the cursor.
void read_las_data(LasCursor& cursor, LasDataFormat format, Sheet& sheet);

// The first line of `data` that is neither empty nor a comment nor a rule.
std::string_view first_data_line(std::string_view data);

// The parts of a line between its blanks.
std::vector<std::string> blank_parted(std::string_view line);

// Whether a trimmed line is drawn in dashes or the like.
bool is_rule_line(std::string_view line);

}  // namespace memeplex
