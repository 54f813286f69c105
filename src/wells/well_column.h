#pragma once

#include "tabular/sheet.h"

namespace memeplex {

// The column that names each row's well under a heading such as "Well No.", "API" or "Hole". Null
// if there is none, or if its values are a gravity, a hole size or the like.
const Curve* well_column_by_heading(const Sheet& sheet);

// The column of text, under any heading, whose labels each head one stretch of rows in order of
// depth, where those stretches cover the same depths. Null if there is none.
const Curve* well_column_by_depths(const Sheet& sheet, const Curve& depth);

}  // namespace memeplex
