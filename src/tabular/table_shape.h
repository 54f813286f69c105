#pragma once

#include "tabular/read_options.h"
#include "tabular/sheet.h"

namespace memeplex {

// What the first lines of a table show: how its cells are separated, and which lines are its
// header and its units.
struct TableShape {
  char separator;
  std::uint32_t header_line;
  std::uint32_t units_line = 0;  // 0 if there is none
  // Whether each opens with a # or % that stands over no column, as NumPy and MATLAB write.
  bool header_is_marked = false, units_are_marked = false;
};

TableShape find_table_shape(const TableLayout& table, const ReadOptions& options,
                            const std::string& file);

}  // namespace memeplex
