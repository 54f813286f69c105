#pragma once

#include "wells/across_wells.h"
#include "wells/data_settings.h"

namespace memeplex {

// A well's curves as a study reads them, in one sheet: the raw logs under their usual names, then
// the other curves, then its zones. With a `step`, they are resampled to its multiples.
Sheet joined_sheet(const JoinedWell& well, const std::string& depth_unit, double step,
                   const Options& data, std::vector<std::string>& notes);

}  // namespace memeplex
