#pragma once

#include "tabular/las_data.h"

namespace memeplex {

// A section of data, with the section that lists its curves. Only the set that is read need be
// well formed, so both are kept as text.
struct LasDataSet {
  struct Line {
    std::string_view text;
    std::uint32_t number;
  };
  using Definition = std::vector<Line>;

  std::string name;  // Log, Core[1] and so on
  std::shared_ptr<const Definition> definition;
  std::string_view headings;  // the rest of the line that opens the data
  LasCursor data;
};

// Gives the sheet the set's curves and rows, and returns where they end.
LasCursor read_data_set(const LasDataSet& set, LasDataFormat format, Sheet& sheet);

// The curves alone, for a file without data.
void define_curves(const LasDataSet::Definition& definition, Sheet& sheet);

}  // namespace memeplex
