#pragma once

#include "store/results.h"

namespace memeplex {

// The part of a benchmark that a report is about. An empty list means all, and each item may itself
// be a list with commas.
struct Selection {
  std::vector<std::string> algorithms, problems, dimensions;
  std::string indicator = {};  // in place of the study's
};

// The chosen series, with the algorithms in the order given. Refuses a name that picks nothing.
Results selected(Results results, const Selection& selection);

}  // namespace memeplex
