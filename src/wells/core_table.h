#pragma once

#include "wells/across_wells.h"

namespace memeplex {

// Moves the plugs of one well's core table to match its logs, core by core, and notes each shift.
// `depths` and `targets` are at the table's rows, in the logs' unit of depth. `logs` are those to
// match by.
void shift_to_logs(const Well& table, std::vector<double>& depths,
                   const std::vector<double>& targets, const Variable& target,
                   const JoinedWell& well, std::vector<Variable> logs,
                   const std::string& depth_unit, const CurveReader& reader);

}  // namespace memeplex
