#pragma once

#include "wells/targets.h"

namespace memeplex {

// The inputs that the user names, or else the default ones. A column that only identifies rows is
// left out of a classification. The notes say which curves are unused, and why.
std::vector<Variable> choose_inputs(const DataSettings& settings,
                                    const std::vector<CoredWell>& cored, const Variable& target,
                                    std::vector<std::string>& notes);

// Whether most wells have it, over at least a twentieth of their measured depths.
bool is_common(const Variable& variable, const std::vector<CoredWell>& cored);

// Of each input, whether it tells enough of the rock for a row that has nothing else. Beside other
// inputs a depth, a caliper or a density correction does not, nor does text beside raw logs.
std::vector<bool> informative_inputs(std::span<const Variable> inputs);

}  // namespace memeplex
