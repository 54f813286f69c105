#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace memeplex {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Of ASCII letters, for the product's own words.
std::string lower_case(std::string_view text);

// Whether two names differ at most in letter case.
bool same_name(std::string_view a, std::string_view b);

void replace_all(std::string& text, std::string_view from, std::string_view to);

std::string_view trim(std::string_view text);

// The number that is the whole of `text`; "nan" and "inf" count as numbers.
std::optional<double> parse_number(std::string_view text);

// "a, b and c".
std::string join(const std::vector<std::string>& items, std::string_view last_word);

// How to mend an unknown name: `did you mean "x"?`, or else the list of known names.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

// "1,200".
std::string grouped(std::uint64_t count);
// "1 run", "1,200 runs".
std::string counted(std::uint64_t count, std::string_view noun);

std::string format_duration(double seconds);
std::string format_size(double bytes);

// Text with its control characters replaced, so that it cannot steer a terminal.
std::string printable(std::string_view text);

// With an apostrophe in front if a spreadsheet would take it for a formula.
std::string defuse_formula(std::string text);

// In quotes, if it could not stand bare in a table with this separator.
std::string quote_cell(const std::string& text, char separator);

template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

// The item called `name` in any letter case, or null.
template <class Items>
auto* find_named(Items& items, std::string_view name) {
  for (auto& item : items) {
    if (same_name(item.name, name)) return &item;
  }
  return static_cast<decltype(&*items.begin())>(nullptr);
}

}  // namespace memeplex
