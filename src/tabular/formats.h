#pragma once

#include "tabular/file_text.h"
#include "tabular/read_options.h"
#include "tabular/sheet.h"

// The reader of each format; `read_sheet` chooses among them.

namespace memeplex {

// `body` is the part of `text` to read.
void read_las(const FileText& text, std::string_view body, const ReadOptions& options,
              Sheet& sheet);

// The sheet's `table` has the text.
void read_table(const ReadOptions& options, Sheet& sheet);

void read_workbook(std::string_view bytes, const ReadOptions& options, Sheet& sheet);

// The place among `names` of the one that is asked for, by its name or its number from 1.
std::optional<std::size_t> find_part(const std::vector<std::string>& names,
                                     const std::string& wanted);

}  // namespace memeplex
