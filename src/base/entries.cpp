#include "base/entries.h"

#include <map>

#include "base/yaml.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostEntries = 10'000;

Entry read_entry(const Setting& item) {
  Entry entry{.options = {.kind = Setting::Kind::kMap, .origin = item.origin, .path = item.path}};
  const Setting* name = item.is_text() ? &item : item.find("name");
  if (name == nullptr)
    item.refuse("must be a name, or a map such as {{name: NAME, option: value}}");
  entry.name = *name;
  const Setting* label = item.find("label");
  entry.label = label != nullptr ? label->as_text() : lower_case(name->as_text());
  if (label != nullptr && (trim(entry.label).empty() || printable(entry.label) != entry.label)) {
    label->refuse("must be one line of text");
  }
  entry.options.items = item.items;
  for (const Option& option : entry_options()) entry.options.erase(option.name);
  return entry;
}

std::vector<Entry> expand_sweep(const Entry& base, const Setting& sweep) {
  if (!sweep.is_map()) sweep.refuse("must be a map of lists, such as {{reach: [1, 2]}}");
  std::vector<Entry> entries = {base};
  for (const Setting& axis : sweep.items) {
    std::vector<Setting> values = axis.as_list();
    const std::size_t dot = axis.name.find('.');
    const Setting* fixed = base.options.find(axis.name.substr(0, dot));
    if (fixed != nullptr && dot != std::string::npos)
      fixed = fixed->find(axis.name.substr(dot + 1));
    if (fixed != nullptr) {
      if (fixed->overrides) continue;
      axis.refuse("is both swept and set at {}; keep one", fixed->origin);
    }
    if (entries.size() * values.size() > kMostEntries) {
      sweep.refuse("makes more than {}; sweep fewer values", counted(kMostEntries, "combination"));
    }
    std::vector<Entry> combined;
    for (const Entry& entry : entries) {
      for (const Setting& value : values) {
        Entry& next = combined.emplace_back(entry);
        next.options.assign(axis.name, value);
        next.label +=
            fmt::format(" {}={}", axis.name, value.is_text() ? value.text : to_flow_yaml(value));
      }
    }
    entries = std::move(combined);
  }
  return entries;
}

}  // namespace

const std::vector<Option>& entry_options() {
  static const std::vector<Option> declared = {
      Option::text("name", Option::kAbsent, "what it is"),
      Option::text("label", Option::kAbsent, "what the tables call it; it changes no result"),
      Option::structured("sweep", Option::kAbsent, "a map of lists",
                         "makes one entry for each combination of these options")};
  return declared;
}

std::vector<Option> options_beside_name(std::vector<Option> first) {
  first.insert(first.end(), entry_options().begin() + 1, entry_options().end());
  return first;
}

std::vector<Entry> read_entries(const Setting& list) {
  std::vector<Entry> entries;
  for (const Setting& item : list.as_list()) {
    const Entry entry = read_entry(item);
    const Setting* sweep = item.find("sweep");
    for (Entry& one : sweep != nullptr ? expand_sweep(entry, *sweep) : std::vector{entry}) {
      entries.push_back(std::move(one));
    }
    if (entries.size() > kMostEntries) {
      list.refuse("has more than {}; split the experiment", counted(kMostEntries, "member"));
    }
  }
  return entries;
}

void require_distinct_labels(const std::vector<Entry>& entries) {
  std::map<std::string, std::string> places;
  for (const Entry& entry : entries) {
    const auto [earlier, is_new] = places.emplace(entry.label, entry.options.path);
    if (is_new) continue;
    entry.options.refuse("{} is also called \"{}\"; give one of them its own label",
                         earlier->second, entry.label);
  }
}

Option seed_option() {
  return Option::whole("seed", "1", 0, UINT64_MAX, "the root of all randomness");
}

Options check_entry(const Entry& entry, std::vector<Option> declared,
                    const std::string& kind_name) {
  // These are already taken out, but a misspelt key may be nearest to one of them.
  declared.insert(declared.end(), entry_options().begin(), entry_options().end());
  return {entry.options, declared, kind_name};
}

Setting written_entry(const std::string& name, const std::string& label, const Setting& options) {
  Setting entry = Setting::map();
  entry.put("name", Setting::of(name));
  if (label != name) entry.put("label", Setting::of(label));
  entry.items.insert(entry.items.end(), options.items.begin(), options.items.end());
  return entry;
}

Setting with_revision(Setting entry, std::uint64_t revision) {
  if (revision > 1) entry.put("revision", Setting::of(std::to_string(revision)));
  return entry;
}

}  // namespace memeplex
