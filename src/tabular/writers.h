#pragma once

#include "tabular/sheet.h"

namespace memeplex {

// Strict LAS 2.0: unwrapped ASCII with CRLF, only numbers and no exponents, unique names, an index
// with a standard name and unit, and a header that matches the data. `notes` says what that
// changed.
std::string to_las(Sheet sheet, std::vector<std::string>& notes);
std::string to_las(Sheet sheet);

// A table's own text in its own encoding, with `added` as further columns in its own style. A
// workbook's sheet becomes CSV.
std::string with_columns(const Sheet& sheet, const std::vector<Curve>& added);

// `name`, or with a number after it if one of `curves` has it.
std::string unused_name(const std::string& name, const std::vector<Curve>& curves);

}  // namespace memeplex
