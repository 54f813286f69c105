#pragma once

#include "tabular/sheet.h"

namespace memeplex {

// Turns the places of classes into their labels.
void name_classes(Curve& predicted, const std::vector<std::string>& classes);

// The text of a table with these curves added, in its own style.
std::string predicted_table(const Sheet& sheet, std::vector<Curve> added, bool by_synthetic_model);

// The same for a LAS file.
std::string predicted_las(Sheet sheet, std::vector<Curve> added, std::vector<std::string>& notes);

}  // namespace memeplex
