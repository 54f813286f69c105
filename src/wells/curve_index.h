#pragma once

#include <array>
#include <map>

#include "tabular/sheet.h"

namespace memeplex {

// A curve's bare name, alone and with its unit in brackets.
std::array<std::string, 3> names_for(const Curve& curve);
bool is_name_for(std::string_view name, const Curve& curve);

// Finds the curves of a sheet by name, however many it has.
class CurveIndex {
 public:
  explicit CurveIndex(const Sheet& sheet);

  // By its name, with or without its unit in brackets. "GR:2" is the second curve called GR. Null
  // if there is none; a name that fits two is refused.
  const Curve* find(const std::string& name) const;

 private:
  const Sheet& sheet_;
  std::map<std::string, std::vector<const Curve*>> by_name_;
};

}  // namespace memeplex
