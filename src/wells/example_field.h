#pragma once

#include "tabular/sheet.h"

namespace memeplex {

// A small synthetic field, the same every time: six cored wells and one without core. Its logs
// follow from layered beds by textbook rock physics, with noise and gaps. No rock was measured.
std::vector<Sheet> example_field();

}  // namespace memeplex
