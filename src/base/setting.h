#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/hash.h"

namespace memeplex {

// One node of an experiment's settings. It knows where it was written, so that whoever reads it
// can refuse it with file, line and key.
struct Setting {
  enum class Kind { kNothing, kText, kList, kMap };

  static Setting of(std::string value) { return {.kind = Kind::kText, .text = std::move(value)}; }
  static Setting list() { return {.kind = Kind::kList}; }
  static Setting map() { return {.kind = Kind::kMap}; }

  bool is_text() const { return kind == Kind::kText; }
  bool is_list() const { return kind == Kind::kList; }
  bool is_map() const { return kind == Kind::kMap; }

  // Keys match in any letter case.
  const Setting* find(std::string_view key) const;
  // Refuses a map that lacks the key.
  const Setting& at(std::string_view key) const;
  void put(std::string_view key, Setting value);
  void erase(std::string_view key);

  // Replaces the node at a path such as `budget.evaluations`, `algorithms[0].reach` or
  // `algorithms.isfla.reach`, where `isfla` picks list entries by label or name.
  void assign(std::string_view target, const Setting& value);

  // Names this node and those under it for messages.
  void locate(const std::string& new_path);

  // The items of a list; any other node stands for a list of one.
  std::vector<Setting> as_list() const;
  const std::string& as_text() const;
  double as_number() const;
  std::uint64_t as_whole(std::uint64_t least, std::uint64_t most) const;
  bool as_flag() const;

  // As a path: relative to `folder`, or if typed on the command line to where it was typed.
  std::filesystem::path as_path(const std::filesystem::path& folder) const;

  // Continues `key` with the content, whatever the place.
  Key fingerprint(Key key) const;

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    fail("{}: {}{}{}", origin, path, path.empty() ? "" : ": ",
         fmt::format(format, std::forward<Args>(args)...));
  }

  Kind kind = Kind::kNothing;
  std::string text;
  std::vector<Setting> items;     // of a list or a map
  std::string name;               // its key, in a map
  std::string origin;             // "table3.yaml:14" or "--set runs=5"
  std::string path;               // "algorithms[1].inertia"
  bool overrides = false;         // set by `assign`
  bool is_first_default = false;  // see Option::added
};

}  // namespace memeplex
