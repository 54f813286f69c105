#include "problems/user/template.h"

#include <algorithm>

#include "base/text.h"

namespace memeplex {

Template::Template(std::string_view text, const Space& space) {
  const auto in_name = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_:.%-").find(c) != std::string_view::npos;
  };
  constexpr std::size_t kLongestName = 300;
  std::size_t taken = 0;
  for (std::size_t open = 0; (open = text.find("{{", open)) != std::string_view::npos; ++open) {
    const std::size_t length = text.substr(open + 2, kLongestName).find("}}");
    const std::string_view name = trim(text.substr(open + 2, length));
    if (length == std::string_view::npos || name.empty() || is_digit(name[0]) ||
        !std::ranges::all_of(name, in_name))
      continue;
    const std::optional<std::size_t> variable = space.find(name);
    if (!variable) {
      const auto line = 1 + std::ranges::count(text.substr(0, open), '\n');
      fail("{}{{{{{}}}}} is no variable; {}",
           text.find('\n') == std::string_view::npos ? "" : fmt::format("line {}: ", line), name,
           space.variables().empty() ? fmt::format("use x1 to x{}", space.dimension())
                                     : suggest(name, names_of(space.variables())));
    }
    literals_.back() = text.substr(taken, open - taken);
    literals_.emplace_back();
    variables_.push_back(*variable);
    taken = open + length + 4;
  }
  literals_.back() = text.substr(taken);
}

bool Template::names(std::size_t variable) const {
  return std::ranges::count(variables_, variable) > 0;
}

std::string Template::filled(const Space& space, std::span<const double> values) const {
  std::string text = literals_.front();
  for (std::size_t i = 0; i < variables_.size(); ++i)
    text += space.text_of(variables_[i], values[variables_[i]]) + literals_[i + 1];
  return text;
}

}  // namespace memeplex
