#pragma once

#include "models/rough/cuts.h"
#include "wells/dataset.h"
#include "wells/rows.h"

namespace memeplex {

// The decision table of some rows, cut by those rows alone.
struct CutTable {
  CutTable(const Dataset& dataset, const RowList& rows, const Discretizer& discretizer);

  std::vector<std::vector<double>> cuts;  // of each input
  DecisionTable table;
};

}  // namespace memeplex
