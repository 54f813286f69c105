#pragma once

#include "store/results.h"

// The migration from format 1, which only 0.1.0 wrote. It differs from format 2 in that a series
// does not say what made it, and that a results file has no checksums. The states of unfinished
// runs are the same in both.

namespace memeplex {

void upgrade_from_format_1(Manifest& manifest);

// From the first frame of a journal.
Manifest manifest_in_format_1(const Bytes& frame);

// From a frame of a costly objective's values, each of which was a point's key and one number.
Bytes values_in_format_1(const Bytes& frame);

}  // namespace memeplex
