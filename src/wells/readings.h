#pragma once

#include "wells/wells.h"

namespace memeplex {

// Gives readings the unit that they plainly have, whatever their label. Values that the curve could
// have in no unit have no say. If they leave the unit in doubt, it returns a question for the user,
// and notes it.
std::string settle_unit(const Well& well, const Variable& variable, Readings& readings,
                        std::vector<std::string>& notes);

// Turns values that the curve cannot physically have into NaN, and counts them in a note.
void clear_impossible(const Well& well, const Variable& variable, Readings& readings,
                      std::vector<std::string>& notes);

}  // namespace memeplex
