#include "wells/zones.h"

#include <algorithm>

#include "base/text.h"
#include "tabular/vocabulary.h"

namespace memeplex {

Zonation::Zonation(std::vector<Zone> zones) : zones_(std::move(zones)) {
  std::ranges::stable_sort(zones_, {},
                           [](const Zone& zone) { return std::pair(zone.top, -zone.base); });
  for (const Zone& zone : zones_) boundaries_.insert(boundaries_.end(), {zone.top, zone.base});
  std::ranges::sort(boundaries_);
  std::vector<std::size_t> open;
  std::size_t next = 0;
  for (const double depth : boundaries_) {
    while (next < zones_.size() && zones_[next].top <= depth) open.push_back(next++);
    while (!open.empty() && zones_[open.back()].base <= depth) open.pop_back();
    below_.push_back(open.empty() ? zones_.size() : open.back());
  }
}

const Zone* Zonation::at(double depth) const {
  // A change of unit leaves a top a hair from the sample that it was picked on.
  const auto above = static_cast<std::size_t>(std::ranges::upper_bound(boundaries_, depth + 1e-7) -
                                              boundaries_.begin());
  return above == 0 || below_[above - 1] == zones_.size() ? nullptr : &zones_[below_[above - 1]];
}

std::string zone_key(std::string_view name) {
  const std::size_t space = name.find_last_of(" _");
  if (space == std::string_view::npos) return bare_name(name);
  const std::string last = lower_case(name.substr(space + 1));
  return bare_name(last == "fm" || last == "fm." || last == "formation" ? name.substr(0, space)
                                                                        : name);
}

}  // namespace memeplex
