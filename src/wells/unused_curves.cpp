#include "wells/unused_curves.h"

#include "base/text.h"

namespace memeplex {

void UnusedCurves::mark_used(const Curve& curve) { used_.insert(&curve); }

void UnusedCurves::add(const Well& file,
                       const std::function<std::string(const Curve&)>& reason_for) {
  if (seen_.empty()) {
    for (const Curve* curve : used_) named_.insert(bare_name(curve->name));
  }
  if (!seen_.insert(file.sheet.get()).second) return;
  std::map<std::string, int> copies;
  for (const Curve& curve : file.sheet->curves) {
    if (curve.name.empty() || &curve == file.depth || &curve == file.well_column) continue;
    std::string name = curve.name;
    if (file.curves->find_all(name).size() > 1)
      name += fmt::format(":{}", ++copies[bare_name(name)]);
    if (!used_.contains(&curve) && named_.insert(bare_name(name)).second)
      by_reason_[reason_for(curve)].push_back(name);
  }
}

void UnusedCurves::note(std::vector<std::string>& notes) const {
  constexpr std::size_t kMostListed = 200;
  for (auto [reason, names] : by_reason_) {
    if (names.size() > kMostListed + 1) {
      names[kMostListed] = counted(names.size() - kMostListed, "other");
      names.resize(kMostListed + 1);
    }
    notes.push_back(fmt::format("not used: {} ({})", join(names, "and"), reason));
  }
}

}  // namespace memeplex
