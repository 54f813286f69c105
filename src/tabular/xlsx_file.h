#pragma once

#include <memory>

#include "tabular/cell_grid.h"

namespace memeplex {

// The sheets of an Office Open XML workbook (ECMA-376), as a spreadsheet would show their cells.
class XlsxFile {
 public:
  struct Entry {
    std::string name, path;
    bool hidden;
  };

  // `bytes` must outlive it. `file` is for messages.
  XlsxFile(std::string_view bytes, std::string file);
  ~XlsxFile();

  const std::vector<Entry>& sheets() const;
  // `notes` is told of formulas that have no stored value.
  CellGrid read(const Entry& sheet, std::vector<std::string>& notes);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace memeplex
