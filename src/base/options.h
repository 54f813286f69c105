#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/setting.h"

namespace memeplex {

// The one declaration of an option. Validation, `memeplex list` and the stored settings all come
// from it.
struct Option {
  // Fallbacks for an option that must be given, and for one that may be absent.
  static constexpr const char* kRequired = "(required)";
  static constexpr const char* kAbsent = "(none)";

  static Option whole(std::string name, std::string fallback, std::uint64_t least,
                      std::uint64_t most, std::string help);
  static Option number(std::string name, std::string fallback, double least, double most,
                       std::string help);
  static Option flag(std::string name, bool fallback, std::string help);
  static Option choice(std::string name, std::vector<std::string> words, std::string help);
  static Option text(std::string name, std::string fallback, std::string help);
  // A list or a map, which its user checks.
  static Option structured(std::string name, std::string fallback, std::string range,
                           std::string help);

  // For an option that a released version lacked, and that has a default. `before` is the value, in
  // its one spelling, that means what that version did. It is left out of fingerprints, so that
  // stored runs stay those of their settings.
  Option added(std::string before) &&;

  std::string name;
  std::string fallback;
  std::string range;
  std::string help;
  // Refuses a bad value, and gives the one spelling of a good one. Empty if structured.
  std::function<std::string(const Setting&)> spell;
  std::optional<std::string> first_default = {};
};

// A map of settings checked against its declarations, with the defaults filled in.
class Options {
 public:
  Options() = default;
  // `owner` names what has the options, for messages.
  Options(const Setting& given, const std::vector<Option>& declared, std::string_view owner);

  bool has(std::string_view name) const { return values_.find(name) != nullptr; }
  const Setting& operator[](std::string_view name) const;
  std::uint64_t whole(std::string_view name) const { return (*this)[name].as_whole(0, UINT64_MAX); }
  double number(std::string_view name) const { return (*this)[name].as_number(); }
  bool flag(std::string_view name) const { return (*this)[name].as_flag(); }
  const std::string& text(std::string_view name) const { return (*this)[name].text; }

  // Every option in declared order, at the place of the given map.
  const Setting& all() const { return values_; }

 private:
  Setting values_ = Setting::map();
};

}  // namespace memeplex
