#include "outside/outside_kinds.h"

namespace memeplex {

OutsideKind plugin_optimizer_kind();
OutsideKind python_optimizer_kind();

const std::vector<OutsideKind>& outside_kinds() {
  static const std::vector<OutsideKind> kinds = {plugin_optimizer_kind(), python_optimizer_kind()};
  return kinds;
}

std::optional<Algorithm> read_outside_algorithm(const Entry& entry,
                                                const std::filesystem::path& folder) {
  const OutsideKind* outside = find_named(outside_kinds(), entry.name.text);
  if (outside == nullptr) return std::nullopt;
  const Options options = check_entry(entry, outside->options, outside->name);
  auto kind = std::make_shared<const FrontKind>(outside->resolve(options, folder));
  Algorithm algorithm(*kind, options);
  if (kind->make_front) algorithm.front_kind = kind;
  algorithm.own_kind = std::move(kind);
  return algorithm;
}

}  // namespace memeplex
