#pragma once

#include <cmath>
#include <span>
#include <string_view>

namespace memeplex {

struct PhysicalRange {
  // A missing value is not outside.
  bool excludes(double value) const { return value < low || value > high; }

  double low = -HUGE_VAL, high = HUGE_VAL;
};

// What a curve's quantity can be, in its unit; infinite where unknown. `is_porosity` overrules the
// name. The `measured` values tell a fraction from a percentage where there is no unit, and show
// when a curve is not what its name or unit suggests, such as a change in percent.
PhysicalRange physical_range(std::string_view name, std::string_view unit, bool is_porosity = false,
                             std::span<const double> measured = {});

// What a tool or an interpretation can give for it. This is wider: a neutron log reads below 0 in
// salt, and a shale volume from gamma ray passes 1.
PhysicalRange readable_range(std::string_view name, std::string_view unit,
                             bool is_porosity = false);

}  // namespace memeplex
