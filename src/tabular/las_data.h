#pragma once

#include "tabular/sheet.h"

namespace memeplex {

struct LasDataFormat {
  bool wrapped = false;
  char delimiter = ' ';
};

// Reads rows into the sheet's curves, up to the next section. `text` and `line_number`, that of
// the last line read, are left there.
void read_las_data(std::string_view& text, std::uint32_t& line_number, LasDataFormat format,
                   Sheet& sheet);

}  // namespace memeplex
