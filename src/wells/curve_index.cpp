#include "wells/curve_index.h"

#include <algorithm>

#include "base/text.h"
#include "tabular/vocabulary.h"

namespace memeplex {

std::array<std::string, 3> names_for(const Curve& curve) {
  return {bare_name(curve.name), bare_name(curve.name + "(" + curve.unit + ")"),
          bare_name(curve.name + "[" + curve.unit + "]")};
}

bool is_name_for(std::string_view name, const Curve& curve) {
  return std::ranges::count(names_for(curve), bare_name(name)) > 0;
}

CurveIndex::CurveIndex(const Sheet& sheet) : sheet_(sheet) {
  for (const Curve& curve : sheet.curves) {
    for (const std::string& name : names_for(curve)) by_name_[name].push_back(&curve);
  }
}

const Curve* CurveIndex::find(const std::string& name) const {
  const std::size_t colon = name.rfind(':');
  const double copy =
      colon == std::string::npos ? 0 : parse_number(name.substr(colon + 1)).value_or(0);
  const auto found = by_name_.find(bare_name(copy >= 1 ? name.substr(0, colon) : name));
  if (found == by_name_.end()) return nullptr;
  const std::vector<const Curve*>& matches = found->second;
  if (copy >= 1)
    return copy <= static_cast<double>(matches.size()) ? matches[static_cast<std::size_t>(copy) - 1]
                                                       : nullptr;
  if (matches.size() > 1) {
    fail(
        "{0}: {1} curves are called {2}; pick one as {2}:1 or {2}:2, or for all wells with "
        "aliases: {{{2}: [\"{2}:1\"]}}",
        sheet_.file, matches.size(), name);
  }
  return matches[0];
}

}  // namespace memeplex
