#pragma once

#include <string>
#include <string_view>

namespace memeplex {

// A well's name or number, in a form to compare: "NO 15/9-F-12" and "15_9 F12" are one well.
struct WellName {
  explicit WellName(std::string_view text);

  // A name with no country may be that of a well in any.
  bool matches(const WellName& other) const {
    return !key.empty() && key == other.key &&
           (country.empty() || other.country.empty() || country == other.country);
  }
  // As "A-1 ST2" and "A-1 T2" are of "A-1".
  bool is_sidetrack_of(const WellName& parent) const;

  std::string country, key;
};

}  // namespace memeplex
