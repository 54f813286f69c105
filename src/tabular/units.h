#pragma once

#include <optional>
#include <string_view>

namespace memeplex {

struct Unit {
  enum Measure {
    kLength,
    kFraction,
    kDensity,
    kSlowness,
    kResistivity,
    kGamma,
    kPotential,
    kPermeability,
    kPerLength,
    kCrossSection,
    kTrace
  };

  Measure measure;
  double size;  // in the first unit of its measure
  std::string_view spellings;
  std::string_view rare_spellings = {};  // unknown to 0.1.0; see Dataset::revised
};

// In any letter case, with or without dots, dashes and spaces. Null if it is not a known unit.
const Unit* find_unit(std::string_view name);

bool is_rare_spelling(std::string_view name);

// Whether a label is empty, or a word such as UNKNOWN or None.
bool says_no_unit(std::string_view name);

// What turns a value in `from` into one in `to`, if they are the same unit or of one measure.
std::optional<double> unit_factor(std::string_view from, std::string_view to);

}  // namespace memeplex
