#pragma once

#include "wells/wells.h"

namespace memeplex {

// Some programs fill an interval that was not logged with 0. Turns such zeros into NaN where they
// cannot be readings, and notes a long interval of them where they may be.
void clear_zero_fill(const Well& well, const Variable& variable, Readings& readings,
                     std::vector<std::string>& notes);

}  // namespace memeplex
