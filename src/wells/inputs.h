#pragma once

#include "wells/targets.h"

namespace memeplex {

// The inputs that the user names, or else the default ones. A column that only identifies rows is
// left out of a classification. The notes say which curves are unused, and why.
std::vector<Variable> choose_inputs(const DataSettings& settings,
                                    const std::vector<CoredWell>& cored, const Variable& target,
                                    std::vector<std::string>& notes);

// Whether four wells in five have it at most of their measured depths.
bool is_common(const Variable& variable, const std::vector<CoredWell>& cored);

}  // namespace memeplex
