#pragma once

#include "wells/joined_well.h"

namespace memeplex {

// Labels are classes, and so are whole numbers that are no raw log, such as flags and facies codes.
CurveNature nature_of(const Variable& variable, std::span<const double> values);

// The first run at the well's rows, with its gaps filled from the next ones. It notes the choice
// and any gross disagreement, and takes the runs that it rejects out of the list. The first run's
// values are spent if the well has one file.
std::vector<double> splice(const JoinedWell& well, std::vector<LogRun>& runs, Variable& variable,
                           std::vector<std::string>& notes);

// The same samples at their own depths, in order, for a target, which is never interpolated.
// `repeated` counts those that an earlier run has too.
std::vector<Plug> own_samples(const JoinedWell& well, const std::vector<LogRun>& runs,
                              const Variable& variable, std::size_t& repeated);

}  // namespace memeplex
