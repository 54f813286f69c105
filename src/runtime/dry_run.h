#pragma once

#include <string>

#include "runtime/backlog.h"

namespace memeplex {

// What is left to do and how long it would take, from a short trial of its series.
std::string describe_dry_run(Study& study, const Stop& stop, const Results& results,
                             Backlog backlog, std::size_t ranks, std::size_t ranks_per_run);

// "on 4 ranks in 2 teams".
std::string describe_layout(Layout layout, std::size_t ranks);

}  // namespace memeplex
