#include "base/setting.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace memeplex {
namespace {

std::string describe_found(const Setting& setting) {
  if (setting.is_text()) return fmt::format("\"{}\"", setting.text);
  if (setting.is_list()) return "a list";
  return setting.is_map() ? "a map" : "nothing";
}

// YAML 1.1 lets underscores group the digits of a number.
std::string without_underscores(std::string text) {
  std::erase(text, '_');
  return text;
}

std::vector<std::string> split_path(std::string_view path) {
  std::vector<std::string> steps(1);
  for (const char c : path) {
    if (c == '.' || c == '[') {
      steps.emplace_back();
    } else if (c != ']') {
      steps.back() += c;
    }
  }
  return steps;
}

bool entry_is_called(const Setting& entry, std::string_view key, std::string_view wanted) {
  const Setting* called = entry.is_text() && key == "name" ? &entry : entry.find(key);
  return called != nullptr && same_name(called->text, wanted);
}

// The entries that one step of a path picks: by position, else by label, else by name.
std::vector<Setting*> pick_entries(Setting& list, const std::string& step, const Setting& value) {
  std::vector<Setting*> picked;
  for (const std::string_view key : {"label", "name"}) {
    for (std::size_t i = 0; i < list.items.size(); ++i) {
      if (step == "*" || step == std::to_string(i) || entry_is_called(list.items[i], key, step)) {
        picked.push_back(&list.items[i]);
      }
    }
    if (!picked.empty()) return picked;
  }
  fail("{}: {} has no entry \"{}\"; pick one by its position from 0, label or name, or all by *",
       value.origin, list.name, step);
}

void assign_steps(Setting& node, const std::vector<std::string>& steps, std::size_t depth,
                  const Setting& value, bool in_list) {
  if (depth == steps.size()) {
    const std::string name = node.name;
    node = value;
    node.name = name;
    node.overrides = true;
    return;
  }
  if (node.is_list()) {
    for (Setting* entry : pick_entries(node, steps[depth], value)) {
      assign_steps(*entry, steps, depth + 1, value, true);
    }
    return;
  }
  if (node.is_text()) {
    if (!in_list) fail("{}: {} is a single value, with no keys under it", value.origin, node.name);
    // A bare name in a list is short for {name: ...}.
    node.put("name", Setting(node));
    node.text.clear();
  }
  node.kind = Setting::Kind::kMap;
  if (node.find(steps[depth]) == nullptr) node.put(steps[depth], {.origin = value.origin});
  assign_steps(*find_named(node.items, steps[depth]), steps, depth + 1, value, false);
}

}  // namespace

const Setting* Setting::find(std::string_view key) const {
  return is_map() ? find_named(items, key) : nullptr;
}

const Setting& Setting::at(std::string_view key) const {
  const Setting* found = find(key);
  if (found == nullptr) refuse("has no \"{}\"", key);
  return *found;
}

void Setting::put(std::string_view key, Setting value) {
  value.name = key;
  if (Setting* existing = find_named(items, key)) {
    *existing = std::move(value);
  } else {
    items.push_back(std::move(value));
  }
}

void Setting::erase(std::string_view key) {
  std::erase_if(items, [&](const Setting& item) { return same_name(item.name, key); });
}

void Setting::assign(std::string_view target, const Setting& value) {
  const std::vector<std::string> steps = split_path(target);
  constexpr std::size_t kMostSteps = 16;
  if (steps.size() > kMostSteps || std::ranges::count(steps, "") > 0) {
    fail("{}: \"{}\" is not a key; write one such as budget.evaluations", value.origin, target);
  }
  assign_steps(*this, steps, 0, value, false);
  locate(std::string(path));
}

void Setting::locate(const std::string& new_path) {
  path = new_path;
  for (std::size_t i = 0; i < items.size(); ++i) {
    items[i].locate(is_list()
                        ? fmt::format("{}[{}]", path, i)
                        : fmt::format("{}{}{}", path, path.empty() ? "" : ".", items[i].name));
  }
}

std::vector<Setting> Setting::as_list() const {
  if (kind == Kind::kNothing || (is_list() && items.empty())) {
    refuse("is empty; give at least one entry");
  }
  return is_list() ? items : std::vector{*this};
}

const std::string& Setting::as_text() const {
  if (!is_text()) refuse("must be a single value, not {}", describe_found(*this));
  return text;
}

double Setting::as_number() const {
  const std::optional<double> number = parse_number(without_underscores(text));
  if (!number || !std::isfinite(*number)) {
    refuse("must be a finite number, not {}{}", describe_found(*this),
           text.find(',') == std::string::npos ? "" : "; write it without commas");
  }
  return *number;
}

std::uint64_t Setting::as_whole(std::uint64_t least, std::uint64_t most) const {
  const std::string digits = without_underscores(text);
  const char* end = digits.data() + digits.size();
  std::uint64_t whole = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, whole);
  bool is_whole = error == std::errc() && stop == end;
  if (!is_whole) {
    const double number = as_number();  // such as 3e5
    is_whole = number >= 0 && number <= 0x1p53 && number == std::floor(number);
    if (is_whole) whole = static_cast<std::uint64_t>(number);
  }
  if (!is_whole || whole < least || whole > most) {
    refuse("must be a whole number from {} to {}, not {}", least, most, text);
  }
  return whole;
}

bool Setting::as_flag() const {
  const auto is = [&](std::string_view word) { return same_name(text, word); };
  if (is("true") || is("yes") || is("on")) return true;
  if (is("false") || is("no") || is("off")) return false;
  refuse("must be true or false, not {}", describe_found(*this));
}

std::filesystem::path Setting::as_path(const std::filesystem::path& folder) const {
  return ((origin.starts_with("--set") ? std::filesystem::current_path() : folder) / as_text())
      .lexically_normal();
}

Key Setting::fingerprint(Key key) const {
  key = key.with(text).with(items.size());
  for (const Setting& item : items) key = item.fingerprint(key.with(item.name));
  return key;
}

}  // namespace memeplex
