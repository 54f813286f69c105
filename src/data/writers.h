#pragma once

#include "data/sheet.h"

namespace memeplex {

// Strict LAS 2.0: unwrapped ASCII with CRLF, no exponents, unique names, and a header that matches
// the data.
std::string to_las(const Sheet& sheet);

// Whether a name, unit or value of the header has letters that ASCII lacks, which become "?".
bool loses_letters_in_las(const Sheet& sheet);

// A table's own text, with `added` as further columns in its own style.
std::string with_columns(const TableLayout& table, const std::vector<Curve>& added);

// `name`, or with a number after it if one of `curves` has it.
std::string unused_name(const std::string& name, const std::vector<Curve>& curves);

}  // namespace memeplex
