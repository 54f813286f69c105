#pragma once

#include <functional>

#include "base/files.h"
#include "tabular/read_options.h"
#include "tabular/sheet.h"

namespace memeplex {

// A LAS file, a table or a workbook, whichever its content shows it to be.
Sheet read_sheet(const fs::path& path, const ReadOptions& options = {});
// `name` is the file's, for messages and for its extension.
Sheet parse_sheet(std::string text, const std::string& name, const ReadOptions& options = {});

// A column of a table as it was typed, for names such as 007.
void visit_column(const Sheet& sheet, std::size_t column,
                  const std::function<void(std::uint32_t row, std::string_view cell)>& visit);
std::vector<std::string> column_texts(const Sheet& sheet, std::size_t column);

}  // namespace memeplex
