#include "wells/field_files.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "wells/well_names.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostFilesOfWell = 100;

// Neither other tools nor a further run would give the same curves over most of the same depths.
bool are_two_holes(const Well& a, const Well& b) {
  const WellName one(a.name);
  const WellName other(b.name);
  if (one.matches(other)) return false;
  if (one.is_sidetrack_of(other) || other.is_sidetrack_of(one)) return true;
  if (names_of(a.sheet->curves) != names_of(b.sheet->curves)) return false;
  const auto range = [](const Well& well) {
    return std::pair(well.depth->values[well.rows.front()], well.depth->values[well.rows.back()]);
  };
  const auto [top_a, base_a] = range(a);
  const auto [top_b, base_b] = range(b);
  return 2 * (std::min(base_a, base_b) - std::max(top_a, top_b)) >
         std::min(base_a - top_a, base_b - top_b);
}

class WellSorter {
 public:
  WellSorter(std::vector<Well>& parts, std::vector<std::string>& notes)
      : parts_(parts), notes_(notes) {
    for (const Well& part : parts) {
      for (const std::string& text : {part.name, part.typed_identifier()}) {
        const WellName name(text);
        if (!name.country.empty()) countries_[name.key].insert(name.country);
      }
    }
    for (const Well& part : parts) {
      const std::vector<std::string> both = part.typed_identifiers();
      if (both.size() > 1) uwi_of_api_.emplace(key_of(both[1]), key_of(both[0]));
    }
    for (const Well& part : parts) numbers_.push_back(number_of(part.typed_identifier()));
  }

  std::vector<std::vector<std::size_t>> sort() {
    drop_shared_numbers();
    std::map<std::string, std::set<std::string>> numbers_by_name;
    for (std::size_t p = 0; p < parts_.size(); ++p) {
      if (numbers_[p].empty()) continue;
      numbers_by_name[key_of(parts_[p].name)].insert(numbers_[p]);
      numbers_by_name[numbers_[p]].insert(numbers_[p]);
    }
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    std::vector<std::vector<std::size_t>> wells;
    for (std::size_t p = 0; p < parts_.size(); ++p) {
      const std::string name = number_of(parts_[p].name);
      const std::set<std::string>& known = numbers_by_name[name];
      const std::string number =
          numbers_[p].empty() && known.size() == 1 ? *known.begin() : numbers_[p];
      const std::size_t place =
          places.try_emplace({number, number.empty() ? name : ""}, wells.size()).first->second;
      if (place == wells.size()) wells.emplace_back();
      wells[place].push_back(p);
    }
    give_names(wells);
    return wells;
  }

 private:
  std::string key_of(const std::string& text) const {
    const WellName name(text);
    const auto known = countries_.find(name.key);
    return known != countries_.end() && known->second.size() > 1 ? name.country + name.key
                                                                 : name.key;
  }

  std::string number_of(const std::string& text) const {
    std::string key = key_of(text);
    const auto uwi = uwi_of_api_.find(key);
    return uwi == uwi_of_api_.end() ? key : uwi->second;
  }

  // A sidetrack may bear its parent's number, and a template's number may never have been changed.
  void drop_shared_numbers() {
    std::map<std::string, std::vector<std::size_t>> bearers;
    for (std::size_t p = 0; p < parts_.size(); ++p) {
      if (!numbers_[p].empty() && parts_[p].depth != nullptr) bearers[numbers_[p]].push_back(p);
    }
    for (const auto& entry : bearers) {
      const std::vector<std::size_t>& all = entry.second;
      bool shared = false;
      for (std::size_t b = 1; b < all.size() && !shared; ++b) {
        for (std::size_t a = b - std::min(b, kMostFilesOfWell); a < b && !shared; ++a)
          shared = are_two_holes(parts_[all[a]], parts_[all[b]]);
      }
      if (!shared) continue;
      for (const std::size_t p : all) {
        notes_.push_back(fmt::format("{}: several holes have the UWI {}, so each goes by its name",
                                     parts_[p].sheet->file, parts_[p].typed_identifier()));
        numbers_[p].clear();
      }
    }
  }

  // That of the largest file, whatever their order. But WELL often holds only the operator.
  void give_names(const std::vector<std::vector<std::size_t>>& wells) {
    std::vector<std::string> names;
    std::map<std::string, std::size_t> namesakes;
    for (const std::vector<std::size_t>& well : wells) {
      const std::size_t largest = std::ranges::min(well, {}, [&](std::size_t p) {
        return std::pair(-std::ssize(parts_[p].rows) * std::ssize(parts_[p].sheet->curves),
                         std::string_view(parts_[p].name));
      });
      ++namesakes[key_of(names.emplace_back(parts_[largest].name))];
    }
    for (std::size_t w = 0; w < wells.size(); ++w) {
      const auto numbered =
          std::ranges::find_if(wells[w], [&](std::size_t p) { return !numbers_[p].empty(); });
      const bool by_number = namesakes[key_of(names[w])] > 1 && numbered != wells[w].end();
      const std::string name = by_number ? parts_[*numbered].typed_identifier() : names[w];
      for (const std::size_t p : wells[w]) {
        Well& part = parts_[p];
        if (by_number) {
          notes_.push_back(fmt::format("{}: several wells are called {}, so each goes by its UWI",
                                       part.sheet->file, names[w]));
        } else {
          part.name_in_file = part.name;
        }
        part.revised = part.revised || part.name != name;
        part.name = name;
      }
    }
  }

  std::vector<Well>& parts_;
  std::vector<std::string>& notes_;
  std::map<std::string, std::set<std::string>> countries_;
  std::map<std::string, std::string> uwi_of_api_;
  std::vector<std::string> numbers_;  // of each part; empty if it has none
};

}  // namespace

FieldFiles::FieldFiles(const Sheets& sheets,
                       const std::function<FileHints(const Sheet&)>& hints_for,
                       std::vector<std::string>& notes, Refusals& refusals) {
  for (const auto& sheet : sheets) {
    refusals.attempt([&] {
      if (sheet->rows() == 0) fail("{}: there are no rows of data", sheet->file);
      std::ranges::move(Well::split(sheet, hints_for(*sheet), notes), std::back_inserter(parts));
    });
  }
  for (const std::vector<std::size_t>& well : WellSorter(parts, notes).sort()) {
    std::vector<std::size_t> with_depths;
    for (const std::size_t p : well) {
      if (parts[p].depth != nullptr) {
        with_depths.push_back(p);
        continue;
      }
      wells.push_back({p});
      if (well.size() > 1)
        notes.push_back(fmt::format(
            "{}: has no depths, so its rows of well {} are not joined to those of other files",
            parts[p].sheet->file, parts[p].name));
    }
    refusals.attempt([&] {
      if (with_depths.size() > kMostFilesOfWell)
        fail(
            "{}: {} hold well {}, and the limit is {}; if they are different wells, correct their "
            "WELL or UWI",
            parts[well[0]].sheet->file, counted(with_depths.size(), "file"), parts[well[0]].name,
            kMostFilesOfWell);
      if (!with_depths.empty()) wells.push_back(std::move(with_depths));
    });
  }
}

}  // namespace memeplex
