#pragma once

#include "wells/across_wells.h"

namespace memeplex {

// The scale that a neutron variable is to have: the one in its name, or else the one that most of
// its wells state. Empty if none is stated, and for any other variable.
std::string common_matrix(const Variable& variable, const RunsByWell& runs);

// Brings values of `curve`, which are in the variable's unit, to the variable's matrix.
void convert_matrix(const Well& well, const Curve& curve, Variable& variable,
                    std::vector<double>& values, std::vector<std::string>& notes);

}  // namespace memeplex
