#pragma once

#include "tabular/sheet.h"

namespace memeplex {

// Turns the words of a measured curve into numbers where they are limits, such as "<0.01", or have
// their unit beside them, as "12.5 mD" has. In a column of classes, such as "<30", "30-40" and
// ">40", they stay words. `decimal` is 0 if the curve's plain numbers do not show it.
void read_worded_numbers(Curve& curve, char decimal, Sheet& sheet);

}  // namespace memeplex
