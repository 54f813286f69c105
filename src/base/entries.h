#pragma once

#include <string>
#include <vector>

#include "base/options.h"
#include "base/text.h"

namespace memeplex {

// One member of a list such as `algorithms`.
struct Entry {
  Setting name;
  std::string label;
  Setting options;  // without name, label and sweep
};

// The options that every entry has.
const std::vector<Option>& entry_options();

// The same but for `name`, after any of `first`.
std::vector<Option> options_beside_name(std::vector<Option> first = {});

// Reads a list of names and maps. A sweep gives one entry for each combination of its values.
std::vector<Entry> read_entries(const Setting& list);

void require_distinct_labels(const std::vector<Entry>& entries);

// The option that every study has.
Option seed_option();

// An entry's settings, checked against `declared` and with the defaults filled in.
Options check_entry(const Entry& entry, std::vector<Option> declared, const std::string& kind_name);

// As it would be written in a file.
Setting written_entry(const std::string& name, const std::string& label, const Setting& options);

// For a fingerprint. The first revision goes unsaid.
Setting with_revision(Setting entry, std::uint64_t revision);

// The list of what `write` makes of each item.
template <class Items, class Write>
Setting list_of(const Items& items, Write write) {
  Setting list = Setting::list();
  for (const auto& item : items) list.items.push_back(write(item));
  return list;
}

template <class Kinds>
const auto& kind_of(const Entry& entry, const Kinds& kinds, const char* noun) {
  const auto* kind = find_named(kinds, entry.name.text);
  if (kind == nullptr) {
    entry.name.refuse("there is no {} \"{}\"; {}", noun, entry.name.text,
                      suggest(entry.name.text, names_of(kinds)));
  }
  return *kind;
}

}  // namespace memeplex
