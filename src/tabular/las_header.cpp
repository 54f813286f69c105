#include "tabular/las_header.h"

#include <cctype>
#include <tuple>

#include "base/text.h"
#include "tabular/units.h"

namespace memeplex {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool blank_at(std::string_view line, std::size_t at) {
  return at >= line.size() || line[at] == ' ' || line[at] == '\t';
}

// The standard takes the last colon, but real descriptions hold "hh:mm" too. So a colon that
// stands apart from the words around it is preferred.
std::size_t find_colon(std::string_view line, bool first) {
  std::size_t found = kNowhere;
  int best = 0;
  for (std::size_t at = 1; (at = line.find(':', at)) != kNowhere; ++at) {
    const int standing = blank_at(line, at - 1) ? 3 : blank_at(line, at + 1) ? 2 : 1;
    if (first && standing > 1) return at;
    if (standing > best || (standing == best && !first && standing != 2))
      std::tie(found, best) = std::pair(at, standing);
  }
  return found;
}

// The dot before the unit. A name may itself begin or end with one: ".ILM .OHMM", ".GR.GAPI",
// "Cond..MS/M".
std::size_t find_dot(std::string_view left) {
  const std::size_t dot = left.find('.');
  if (dot == 0) {
    const std::size_t next_word = left.find_first_not_of(" \t", left.find_first_of(" \t"));
    if (next_word != kNowhere && left[next_word] == '.' && !blank_at(left, 1)) return next_word;
    // But in ".ohm.m" the name is missing.
    const std::string_view word = left.substr(1, left.find_first_of(" \t") - 1);
    const std::size_t second = word.find('.');
    if (second != kNowhere && second > 0 && find_unit(word) == nullptr) return second + 1;
  }
  const std::size_t pair = left.find("..");
  const bool ends_name = pair != kNowhere && pair > 0 && pair + 2 < left.size() &&
                         std::isalpha(static_cast<unsigned char>(left[pair - 1])) != 0 &&
                         std::isalpha(static_cast<unsigned char>(left[pair + 2])) != 0 &&
                         left.substr(0, pair).find("  ") == kNowhere;
  return ends_name ? pair + 1 : dot;
}

}  // namespace

std::optional<HeaderItem> parse_header_item(std::string_view line, bool value_last) {
  const std::size_t colon = find_colon(line, value_last);
  const std::string_view left = line.substr(0, colon);
  const std::size_t dot = find_dot(left);
  if (dot == kNowhere) return std::nullopt;

  std::string_view name = trim(left.substr(0, dot));
  if (name.starts_with('.')) name.remove_prefix(1);
  const std::size_t unit_end = std::min(left.find_first_of(" \t", dot), left.size());
  std::string_view unit = left.substr(dot + 1, unit_end - dot - 1);
  if (unit.size() > 1 && (unit.front() == '[' || unit.front() == '(') &&
      (unit.back() == ']' || unit.back() == ')')) {
    unit = unit.substr(1, unit.size() - 2);
  }
  HeaderItem item{std::string(name), std::string(unit), std::string(trim(left.substr(unit_end))),
                  std::string(colon == kNowhere ? "" : trim(line.substr(colon + 1)))};
  if (value_last && !item.description.empty()) std::swap(item.value, item.description);
  return item;
}

}  // namespace memeplex
