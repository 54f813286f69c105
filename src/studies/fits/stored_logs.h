#pragma once

#include "studies/fits/record.h"
#include "studies/fits/well_picture.h"

namespace memeplex {

// What a study keeps of its wells so that a report can draw them: the inputs beside the target's
// rows, thinned, and the tops.

inline constexpr std::size_t kMostReportedWells = 40;

// Fills `data`, and gives the names of the tops.
TextList store_logs(const Dataset& dataset, FitData& data);

bool has_stored_logs(const Manifest& manifest, std::size_t well);
// With no target, and no inputs unless they are stored.
WellPicture stored_picture(const Manifest& manifest, std::size_t well);

// From the form in which a model reads it.
double in_own_unit(const Variable& variable, double value);

}  // namespace memeplex
