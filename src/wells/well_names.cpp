#include "wells/well_names.h"

#include <algorithm>

#include "base/text.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

std::string without_leading_zeros(const std::string& name) {
  std::string kept;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool pads = name[i] == '0' && (kept.empty() || !is_digit(kept.back())) &&
                      i + 1 < name.size() && is_digit(name[i + 1]);
    if (!pads) kept += name[i];
  }
  return kept;
}

}  // namespace

WellName::WellName(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char c) { return c == '/' || c == '#' || c == '.'; }, ' ');
  key = bare_name(spaced);
  if (key.starts_with("well") && key.size() > 4) key.erase(0, 4);

  // Only before a quadrant and a block, since "NO-3" and "DE-3" may be all there is to two names.
  constexpr std::string_view kCountries = " no uk gb dk nl de ie fo us ca au nz br ";
  const std::size_t after_number = key.find_first_not_of("0123456789", 2);
  if (after_number != std::string::npos && after_number > 2 && key[after_number] == '-' &&
      kCountries.find(" " + key.substr(0, 2) + " ") != std::string_view::npos) {
    country = key.starts_with("gb") ? "uk" : key.substr(0, 2);
    key.erase(0, 2);
  }

  std::string digits = key;
  std::erase(digits, '-');
  if (digits.size() >= 10 && std::ranges::all_of(digits, is_digit)) {
    // An API number may leave out the codes of the first hole and its first completion.
    while (digits.size() > 10 && digits.ends_with("00")) digits.resize(digits.size() - 2);
    key = digits;
  }
  key = without_leading_zeros(key);
}

bool WellName::is_sidetrack_of(const WellName& parent) const {
  if (!key.starts_with(parent.key)) return false;
  std::string ending = key.substr(parent.key.size());
  std::erase_if(ending, is_digit);
  return ending == "st" || ending == "sidetrack" || ending == "bp" ||
         (ending.size() == 1 && ending != "-");
}

}  // namespace memeplex
