#include "base/options.h"

#include <cmath>

#include "base/text.h"
#include "base/yaml.h"

namespace memeplex {

Option Option::whole(std::string name, std::string fallback, std::uint64_t least,
                     std::uint64_t most, std::string help) {
  return {std::move(name), std::move(fallback), fmt::format("{} to {}", least, most),
          std::move(help),
          [=](const Setting& value) { return std::to_string(value.as_whole(least, most)); }};
}

Option Option::number(std::string name, std::string fallback, double least, double most,
                      std::string help) {
  const std::string range = std::isinf(most) ? "a number" : fmt::format("{} to {}", least, most);
  return {std::move(name), std::move(fallback), range, std::move(help), [=](const Setting& value) {
            const double number = value.as_number();
            if (number < least || number > most) {
              value.refuse("must be from {}, not {}", range, value.text);
            }
            return fmt::format("{}", number);
          }};
}

Option Option::flag(std::string name, bool fallback, std::string help) {
  return {std::move(name), fallback ? "true" : "false", "true or false", std::move(help),
          [](const Setting& value) { return value.as_flag() ? "true" : "false"; }};
}

Option Option::choice(std::string name, std::vector<std::string> words, std::string help) {
  return {std::move(name), words.front(), join(words, "or"), std::move(help),
          [words](const Setting& value) {
            for (const std::string& word : words) {
              if (same_name(word, value.as_text())) return word;
            }
            value.refuse("\"{}\" is not a choice; {}", value.text, suggest(value.text, words));
          }};
}

Option Option::text(std::string name, std::string fallback, std::string help) {
  return {std::move(name), std::move(fallback), "text", std::move(help),
          [](const Setting& value) { return value.as_text(); }};
}

Option Option::structured(std::string name, std::string fallback, std::string range,
                          std::string help) {
  return {std::move(name), std::move(fallback), std::move(range), std::move(help), nullptr};
}

Option Option::added(std::string before) && {
  first_default = std::move(before);
  return std::move(*this);
}

Options::Options(const Setting& given, const std::vector<Option>& declared,
                 std::string_view owner) {
  if (!given.is_map())
    given.refuse("must be a map with the keys {}", join(names_of(declared), "or"));
  for (const Setting& item : given.items) {
    if (find_named(declared, item.name) != nullptr) continue;
    Setting{.origin = item.origin, .path = given.path}.refuse(
        "{} has no option \"{}\"; {}", owner, item.name, suggest(item.name, names_of(declared)));
  }
  values_.origin = given.origin;
  for (const Option& option : declared) {
    const Setting* found = given.find(option.name);
    if (found == nullptr && option.fallback == Option::kAbsent) continue;
    if (found == nullptr && option.fallback == Option::kRequired) {
      given.refuse("{} needs \"{}\": {} ({})", owner, option.name, option.help, option.range);
    }
    Setting value = found != nullptr                   ? *found
                    : option.fallback.starts_with('[') ? parse_yaml(option.fallback, "")
                                                       : Setting::of(option.fallback);
    if (found == nullptr) value.origin = given.origin;
    if (option.spell) value.text = option.spell(value);
    value.is_first_default = value.is_text() && value.text == option.first_default;
    values_.put(option.name, std::move(value));
  }
  values_.locate(given.path);
}

const Setting& Options::operator[](std::string_view name) const {
  const Setting* value = values_.find(name);
  if (value == nullptr) throw std::logic_error(fmt::format("option {} is not declared", name));
  return *value;
}

}  // namespace memeplex
