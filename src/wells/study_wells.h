#pragma once

#include "wells/across_wells.h"
#include "wells/dataset.h"

namespace memeplex {

// Joins the files of each well, and gives it its zones. It sets the dataset's depth unit.
std::vector<JoinedWell> join_wells(const DataSettings& settings, const CurveReader& reader,
                                   Dataset& dataset);

}  // namespace memeplex
