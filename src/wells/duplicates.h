#pragma once

#include "wells/targets.h"

namespace memeplex {

// Finds rows that are given twice, whatever their well's name, unit, datum or direction, and even
// if rounded or normalised. They are kept once, and the wells that share them count as one, as do
// stretches of one UWI or of one name spelt two ways. Otherwise a held-out well would be trained
// on. `logs` are by variable.
void drop_duplicate_rows(std::vector<CoredWell>& cored, const std::vector<ByWell>& logs,
                         Dataset& dataset);

}  // namespace memeplex
