#pragma once

#include "store/results.h"

namespace memeplex {

// The study with the series of both. Fails, saying what differs, unless each label means one thing
// in it and all runs on a problem were made by the same rules.
Manifest join_benchmarks(const Manifest& first, const Manifest& second);

}  // namespace memeplex
