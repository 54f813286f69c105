#pragma once

#include "tabular/sheet.h"

namespace memeplex {

// What the first lines of a table show: how its cells are separated, and which lines are its
// header and its units.
struct TableShape {
  char separator;
  std::uint32_t header_line;
  std::uint32_t units_line = 0;  // 0 if there is none
};

TableShape find_table_shape(std::string_view text, std::size_t start, const std::string& file);

}  // namespace memeplex
