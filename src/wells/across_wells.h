#pragma once

#include "base/setting.h"
#include "wells/wells.h"

namespace memeplex {

using WellPointers = std::vector<const Well*>;
// A variable's values in each well; nothing where it is absent.
using ByWell = std::vector<std::optional<std::vector<double>>>;

// Reads a variable in each well, in the unit of the first that has one.
ByWell read_in_one_unit(const WellPointers& wells, Variable& variable, const FileHints& hints,
                        std::vector<std::string>& notes);

// The same for a class or a column of text, whose labels it sets.
ByWell read_as_labels(const WellPointers& wells, Variable& variable,
                      std::vector<std::string>& notes);

// Refuses a name that no well has.
[[noreturn]] void refuse_absent(const Setting& name, const WellPointers& wells);

}  // namespace memeplex
