#pragma once

#include "wells/across_wells.h"
#include "wells/core_plugs.h"
#include "wells/dataset.h"

namespace memeplex {

// A well, and the places in its logs where the target was measured.
struct CoredWell {
  Well well;
  std::vector<double> log_depths;  // empty if it has none
  std::vector<double> depths, targets;
  std::vector<LogPosition> positions;
};

// Finds the target in the logs or in the core table. It sets the dataset's target variable and
// depth unit, and counts the rows that it leaves out.
std::vector<CoredWell> find_targets(const DataSettings& settings, Dataset& dataset);

void count_rows(Dataset& dataset, const std::string& well, const std::string& fate,
                std::uint64_t rows = 1);

}  // namespace memeplex
