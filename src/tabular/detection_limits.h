#pragma once

#include "tabular/sheet.h"

namespace memeplex {

// Turns the words of a measured curve such as "<0.01" and ">10000" into its `limits`, with a note.
// In a column of classes, such as "<30", "30-40" and ">40", they stay words.
void read_limits(Curve& curve, char decimal, Sheet& sheet);

}  // namespace memeplex
