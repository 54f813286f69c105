#pragma once

#include "store/results_check.h"

namespace memeplex {

using FieldPlaces = std::initializer_list<FieldPlace>;

// The checks of stored results that every study of wells shares. This one returns the study's data.
RecordCheck check_fit_data(const ResultsCheck& check);
void check_fit(const ResultsCheck& check, const RecordCheck& run);

}  // namespace memeplex
