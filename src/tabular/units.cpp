#include "tabular/units.h"

#include <string>

#include "base/text.h"
#include "tabular/dictionary.h"

namespace memeplex {
namespace {

std::string plain_unit(std::string_view name) {
  std::string text = lower_case(name);
  // As UTF-8, then as Latin-1.
  for (const auto& [from, to] :
       {std::pair("µ", "u"), {"μ", "u"}, {"³", "3"}, {"·", ""}, {"\xB5", "u"}, {"\xB3", "3"}}) {
    const std::size_t at = text.find(from);
    if (at != std::string::npos && (at == 0 || text[at - 1] >= 0))
      text.replace(at, std::string_view(from).size(), to);
  }
  std::erase_if(
      text, [](char c) { return std::string_view(" .-_*^").find(c) != std::string_view::npos; });
  return text;
}

}  // namespace

const Unit* find_unit(std::string_view name) {
  const std::string word = " " + plain_unit(name) + " ";
  for (const Unit& unit : unit_entries()) {
    if (unit.spellings.find(word) != std::string_view::npos ||
        unit.rare_spellings.find(word) != std::string_view::npos)
      return &unit;
  }
  return nullptr;
}

bool is_rare_spelling(std::string_view name) {
  const Unit* unit = find_unit(name);
  return unit != nullptr &&
         unit->rare_spellings.find(" " + plain_unit(name) + " ") != std::string_view::npos;
}

bool says_no_unit(std::string_view name) {
  constexpr std::string_view kWords =
      "  unknown unkn unk none unitless nounit nounits dimensionless undefined null na n/a ? ";
  return kWords.find(" " + plain_unit(name) + " ") != std::string_view::npos;
}

std::optional<double> unit_factor(std::string_view from, std::string_view to) {
  if (plain_unit(from) == plain_unit(to)) return 1;
  // Alone it may be days, but beside a permeability it is darcies.
  const auto unit_of = [](std::string_view name) {
    return find_unit(plain_unit(name) == "d" ? "darcy" : name);
  };
  const Unit* a = unit_of(from);
  const Unit* b = unit_of(to);
  if (a == nullptr || b == nullptr || a->measure != b->measure) return std::nullopt;
  return a->size / b->size;
}

}  // namespace memeplex
