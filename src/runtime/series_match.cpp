#include "runtime/series_match.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "base/files.h"
#include "base/text.h"
#include "base/yaml.h"

namespace memeplex {
namespace {

using Difference = std::optional<std::string>;

std::string shown(const Setting* setting) {
  return setting == nullptr ? "absent" : to_flow_yaml(*setting);
}

// A series' settings hold `files`, the hashes of what its settings name, and may hold `code`, those
// of what that calls.
class Comparison {
 public:
  Comparison(const Series& saved, const Series& wanted)
      : before_(parse_yaml(saved.settings, "")), now_(parse_yaml(wanted.settings, "")) {}

  Comparison& but_for_budget() {
    before_.erase("budget");
    now_.erase("budget");
    return *this;
  }

  Difference difference() {
    if (Difference found = in_settings(&before_, &now_)) return found;
    if (Difference found = in_files("files")) return found;
    if (shown(before_.find("rows_read")) != shown(now_.find("rows_read")))
      return "this version reads other values, wells or units from its files, as the notes say";
    return before_.find("code") == nullptr ? std::nullopt : in_files("code");
  }

 private:
  Difference in_settings(const Setting* before, const Setting* now) {
    const std::string& path = (before != nullptr ? before : now)->path;
    // Format 1 counted the last two, which change no value.
    for (const char* apart : {"files", "code", "rows_read", "problem.timeout", "data.core.file"}) {
      if (path == apart) return std::nullopt;
    }
    if (shown(before) == shown(now)) return std::nullopt;
    if (path == "revision" || path.ends_with(".revision"))
      return "a fix has since changed what its settings compute, as the changelog says";
    if (before != nullptr && now != nullptr && before->kind == now->kind) {
      if (before->is_text() && is_moved_file(*before, *now)) return std::nullopt;
      if (before->is_list() && before->items.size() == now->items.size()) {
        if (std::ranges::equal(before->items, now->items, [&](const Setting& a, const Setting& b) {
              return !in_settings(&a, &b);
            })) {
          return std::nullopt;
        }
      } else if (before->is_map() && path != "budget") {
        return in_maps(*before, *now);
      }
    }
    return fmt::format("{} was {} and is now {}", path, shown(before), shown(now));
  }

  Difference in_maps(const Setting& before, const Setting& now) {
    for (const Setting* map : {&before, &now}) {
      for (const Setting& item : map->items) {
        if (Difference found = in_settings(before.find(item.name), now.find(item.name)))
          return found;
      }
    }
    return std::nullopt;
  }

  // The file that a setting names, by itself or as in --deck=FILE.
  static const Setting* file_in(const Setting& word, const Setting& settings) {
    const Setting* files = settings.find("files");
    for (std::size_t i = 0; files != nullptr && i < files->items.size(); ++i) {
      const Setting& file = files->items[i];
      if (word.text == file.name || word.text.ends_with("=" + file.name)) return &file;
    }
    return nullptr;
  }

  bool is_moved_file(const Setting& before, const Setting& now) {
    const Setting* from = file_in(before, before_);
    const Setting* to = file_in(now, now_);
    if (from == nullptr || to == nullptr || from->text != to->text) return false;
    const auto front = [](const Setting& word, const Setting& file) {
      return word.text.substr(0, word.text.size() - file.name.size());
    };
    // A program finds its inputs by their names.
    const bool found_by_name = before.path.starts_with("problem.inputs") ||
                               before.path.starts_with("problem.links") ||
                               before.path.starts_with("problem.templates");
    if (front(before, *from) != front(now, *to) ||
        (found_by_name && fs::path(from->name).filename() != fs::path(to->name).filename())) {
      return false;
    }
    moved_[from->name] = to->name;
    return true;
  }

  Difference in_files(const std::string& key) const {
    const Setting none = Setting::map();
    const Setting& before = before_.find(key) != nullptr ? before_.at(key) : none;
    Setting unmatched = now_.find(key) != nullptr ? now_.at(key) : none;
    for (const Setting& file : before.items) {
      const std::string& name = moved_.contains(file.name) ? moved_.at(file.name) : file.name;
      auto found = std::ranges::find(unmatched.items, name, &Setting::name);
      if (found == unmatched.items.end() && key == "code")
        found = std::ranges::find(unmatched.items, file.text, &Setting::text);
      if (found == unmatched.items.end())
        return fmt::format("the file {} is no longer among its inputs", file.name);
      if (found->text != file.text) return fmt::format("the file {} has changed", name);
      unmatched.items.erase(found);
    }
    // Format 1 did not hash all that a command is given, and a command may have made its own log.
    const bool were_unhashed = before_.find("code") == nullptr && now_.find("code") != nullptr;
    for (const Setting& file : unmatched.items) {
      if (!were_unhashed && !file.name.starts_with('/'))
        return fmt::format(
            "the file {} is new among its inputs (if the objective only writes it, remove it)",
            file.name);
    }
    return std::nullopt;
  }

  Setting before_, now_;
  std::map<std::string, std::string> moved_;
};

}  // namespace

std::optional<std::string> difference(const Series& saved, const Series& wanted) {
  return Comparison(saved, wanted).difference();
}

bool differs_only_in_budget(const Series& saved, const Series& wanted) {
  return !Comparison(saved, wanted).but_for_budget().difference();
}

void inherit_fingerprints(const Manifest& saved, Results& results) {
  std::unordered_set<std::uint64_t> stored;
  for (const Series& series : saved.series) stored.insert(series.fingerprint);
  std::map<std::string_view, const Series*> unmatched;
  for (const Series& series : results.manifest().series) {
    if (!stored.contains(series.fingerprint)) unmatched.emplace(series.name, &series);
  }
  for (const Series& series : saved.series) {
    if (results.wants({series.fingerprint, 0})) continue;
    const auto wanted = unmatched.find(series.name);
    if (wanted != unmatched.end() && !difference(series, *wanted->second))
      results.change_fingerprint(wanted->second->fingerprint, series.fingerprint);
  }
}

}  // namespace memeplex
