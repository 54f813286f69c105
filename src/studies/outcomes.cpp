#include "studies/outcomes.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/layout.h"
#include "stats/significance.h"

namespace memeplex {
namespace {

constexpr std::array<std::string_view, 4> kStandings = {"better", "tie", "worse", ""};
constexpr std::array kMarks = {"+", "≈", "−", ""};

}  // namespace

Standing standing_of(double p, double advantage) {
  if (std::isnan(p)) return Standing::kUntested;
  if (p >= kSignificance) return Standing::kTie;
  return advantage > 0 ? Standing::kBetter : Standing::kWorse;
}

std::string_view name_of(Standing standing) { return kStandings[static_cast<int>(standing)]; }

std::string mark_of(std::string_view standing) {
  return kMarks.at(std::ranges::find(kStandings, standing) - kStandings.begin());
}

std::string p_text(double p) { return "p = " + format_number(p, 2); }

}  // namespace memeplex
