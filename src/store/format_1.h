#pragma once

#include "store/results.h"

// The migration from format 1, which only 0.1.0 wrote. It differs from format 2 in that a series
// does not say what made it, and that a results file has no checksums. The states and values of
// unfinished runs are the same in both.

namespace memeplex {

void upgrade_from_format_1(Manifest& manifest);

// From the first frame of a journal.
Manifest manifest_in_format_1(const Bytes& frame);

}  // namespace memeplex
