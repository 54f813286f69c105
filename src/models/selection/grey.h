#pragma once

#include "models/networks/network.h"

namespace memeplex {

// The grey relational grade of each input against the target (Eq. 7 to 12 of Liu, Yao, Guo and Chen
// 2022). With `either_sign`, an input that falls as the target rises is first turned over.
std::vector<double> grey_grades(const Samples& samples, double resolution, bool either_sign);

}  // namespace memeplex
