#pragma once

#include "tabular/sheet.h"

namespace memeplex {

// Nothing if the line has no dot. `value_last` is for LAS 1.2, whose ~Well values follow the colon.
std::optional<HeaderItem> parse_header_item(std::string_view line, bool value_last = false);

}  // namespace memeplex
