#pragma once

#include "problems/problem.h"

// The options of a problem with several objectives.

namespace memeplex {

// f1, f2 ..., which are the first outputs and are minimised.
std::vector<NamedObjective> numbered_objectives(std::size_t count);

Option objectives_option();
// Once the space and the outputs are read. A single objective is left as the problem's goal.
void read_objectives(const Setting& given, Problem& problem);

// "minimize" or "maximize".
std::string spell_goal(const Setting& value);

Option reference_point_option();
void read_reference_point(const Options& options, Problem& problem);

}  // namespace memeplex
