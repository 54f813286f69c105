#pragma once

#include "problems/problem.h"

namespace memeplex {

// An option that takes a number, a range such as 1-24, or a list of these.
Option numbers_option(std::string name, std::string fallback, std::string help);

// Its numbers in the order given. Each must be from 1 to `most`, and given once.
std::vector<std::uint64_t> read_numbers(const Setting& given, std::uint64_t most);

// A rough cost of one evaluation.
double suite_seconds(std::size_t dimension, std::size_t rotations);

}  // namespace memeplex
