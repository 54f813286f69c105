#include "wells/curve_index.h"

#include <algorithm>

#include "base/text.h"
#include "tabular/log_kinds.h"

namespace memeplex {

std::array<std::string, 3> names_for(const Curve& curve) {
  return {bare_name(curve.name), bare_name(curve.name + "(" + curve.unit + ")"),
          bare_name(curve.name + "[" + curve.unit + "]")};
}

bool is_name_for(std::string_view name, const Curve& curve) {
  return std::ranges::count(names_for(curve), bare_name(name)) > 0;
}

namespace {

std::size_t rank_among_names(const std::string& bare, const LogKind& kind) {
  static const std::map<std::string, std::size_t> ranks = [] {
    std::map<std::string, std::size_t> all;
    for (const LogKind& one : log_kinds()) {
      for (std::size_t k = 0; k < one.names.size(); ++k) all.emplace(bare_name(one.names[k]), k);
    }
    return all;
  }();
  const auto found = ranks.find(bare);
  return found == ranks.end() ? kind.names.size() : found->second;
}

}  // namespace

CurveIndex::CurveIndex(const Sheet& sheet) : sheet_(sheet) {
  for (const Curve& curve : sheet.curves) {
    const std::array<std::string, 3> names = names_for(curve);
    for (const std::string& name : names) by_name_[name].push_back(&curve);
    if (const LogKind* kind = kinds_.emplace_back(log_kind_of(curve)))
      by_kind_[kind].push_back({&curve, rank_among_names(names[0], *kind)});
  }
  for (auto& entry : by_kind_) std::ranges::stable_sort(entry.second, {}, &RawLog::rank);
}

const std::vector<CurveIndex::RawLog>& CurveIndex::of_kind(const LogKind* kind) const {
  static const std::vector<RawLog> none;
  const auto found = by_kind_.find(kind);
  return found == by_kind_.end() ? none : found->second;
}

std::vector<const Curve*> CurveIndex::find_all(const std::string& name) const {
  const std::size_t colon = name.rfind(':');
  const double copy =
      colon == std::string::npos ? 0 : parse_number(name.substr(colon + 1)).value_or(0);
  const auto found = by_name_.find(bare_name(copy >= 1 ? name.substr(0, colon) : name));
  if (found == by_name_.end() || copy > static_cast<double>(found->second.size())) return {};
  if (copy >= 1) return {found->second[static_cast<std::size_t>(copy) - 1]};
  return found->second;
}

const Curve* CurveIndex::find(const std::string& name) const {
  const std::vector<const Curve*> matches = find_all(name);
  if (matches.empty()) return nullptr;
  if (matches.size() > 1) {
    fail(
        "{0}: {1} curves are called {2}; pick one as {2}:1 or {2}:2, or for all wells with "
        "aliases: {{{2}: [\"{2}:1\"]}}",
        sheet_.file, matches.size(), name);
  }
  return matches[0];
}

}  // namespace memeplex
