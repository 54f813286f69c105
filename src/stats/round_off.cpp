#include "stats/round_off.h"

#include <algorithm>
#include <cmath>

namespace memeplex {

void level_round_off(std::vector<double*> values, double origin) {
  std::erase_if(values, [](const double* value) { return !std::isfinite(*value); });
  std::ranges::sort(values, {}, [](const double* value) { return *value; });
  const auto are_apart = [&](const double* low, const double* high) {
    return *high - *low > kRoundOff * std::max({std::abs(*low), std::abs(*high), std::abs(origin)});
  };
  for (auto first = values.begin(); first != values.end();) {
    auto end = std::adjacent_find(first, values.end(), are_apart);
    if (end != values.end()) ++end;
    const double level = **std::ranges::min_element(
        first, end, {}, [](const double* value) { return std::abs(*value); });
    for (; first != end; ++first) **first = level;
  }
}

}  // namespace memeplex
