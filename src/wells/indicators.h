#pragma once

#include "wells/dataset.h"

namespace memeplex {

inline constexpr std::size_t kMostIndicators = 100;

// Replaces each input of text with an indicator of each label that the rows have (one-hot
// encoding), so that a regression can read it. `where` is refused if there are too many.
void encode_text_inputs(Dataset& dataset, const Setting& where);

// 1 where the code is this one, 0 where it is another, and NaN where it is missing.
std::vector<double> indicator_of(std::vector<double> codes, double code);

}  // namespace memeplex
