#pragma once

#include "studies/study_kind.h"

namespace memeplex {

// The tables of errors.
Table scores_table(const Results& results);
Table zone_errors_table(const Results& results);
Table fit_summary_table(const Results& results);

// Says so if a baseline beats a model by over 1% on held-out rows; else empty. With no label, the
// first model.
std::string baseline_warning(const Results& results, std::string model);

}  // namespace memeplex
