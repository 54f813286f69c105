#pragma once

#include "wells/wells.h"

namespace memeplex {

// Curves whose values are names: classes, and columns of text. Letter case does not count, and a
// number among them is a name like any other.

// Every label of the variable in these wells: numbers in order, then words in order.
std::vector<std::string> find_labels(const std::vector<const Well*>& wells,
                                     const Variable& variable, std::vector<std::string>& notes);

// The place of each row's label among the variable's; one past the last if it is not there, and NaN
// if the cell is missing. Nothing if the well lacks the curve.
std::optional<std::vector<double>> read_labels(const Well& well, const Variable& variable);

}  // namespace memeplex
