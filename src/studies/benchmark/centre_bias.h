#pragma once

#include "render/table.h"
#include "store/results.h"

// Kudela's test (arXiv 2301.01984): an optimiser that is drawn to the centre of the box does far
// worse once the optimum is moved. Both tables need each test function both plain and shifted.

namespace memeplex {

Table shifts_table(const Results& results);
Table bias_table(const Results& results);

}  // namespace memeplex
