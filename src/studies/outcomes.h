#pragma once

#include <string>
#include <string_view>

namespace memeplex {

// Of a rival against the control.
enum class Standing { kBetter, kTie, kWorse, kUntested };

// `advantage` is positive if the rival did better.
Standing standing_of(double p, double advantage);
std::string_view name_of(Standing standing);
// For a name of the above: +, ≈, − or nothing.
std::string mark_of(std::string_view standing);

// "p = 0.0031".
std::string p_text(double p);

}  // namespace memeplex
