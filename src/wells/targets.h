#pragma once

#include "wells/across_wells.h"
#include "wells/core_plugs.h"
#include "wells/dataset.h"

namespace memeplex {

// A well, and the places in its logs where the target was measured.
struct CoredWell {
  JoinedWell* well;
  std::string name;  // another's, if they count as one well
  std::vector<double> depths, targets;
  std::vector<LogPosition> positions;
};

// Finds the target in the logs, the tops or the core table. It sets the dataset's target variable,
// and counts the rows that it leaves out.
std::vector<CoredWell> find_targets(const DataSettings& settings, std::vector<JoinedWell>& wells,
                                    const CurveReader& reader, Dataset& dataset);

void count_rows(Dataset& dataset, const std::string& well, const std::string& fate,
                std::uint64_t rows = 1);

}  // namespace memeplex
