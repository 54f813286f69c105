#include "wells/tops.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "tabular/readers.h"
#include "tabular/units.h"
#include "wells/well_names.h"

namespace memeplex {
namespace {

bool heading_has(const Curve& column, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words_of(column.name), [&](const std::string& word) {
    return std::ranges::count(wanted, word) > 0;
  });
}

// Only a measured depth can be matched to the logs.
const Curve* depth_column(const Sheet& sheet, std::initializer_list<std::string_view> words) {
  const auto found = std::ranges::find_if(sheet.curves, [&](const Curve& column) {
    return heading_has(column, words) && 2 * column.words.size() < sheet.rows() &&
           !heading_has(column, {"tvd", "tvdss", "tvdmsl", "ss", "subsea", "vertical", "twt",
                                 "time", "elevation"});
  });
  return found == sheet.curves.end() ? nullptr : &*found;
}

const Curve* top_column(const Sheet& sheet) {
  return depth_column(sheet, {"top", "tops", "from", "start"});
}
const Curve* base_column(const Sheet& sheet) {
  return depth_column(sheet, {"base", "bottom", "bot", "btm", "to", "end", "stop"});
}

struct TopsColumns {
  std::vector<const Curve*> wells;
  const Curve *name, *top, *base;
};

// Of several, the finest division, as formations are beside groups.
const Curve* zone_column(const Sheet& sheet, const TopsColumns& taken) {
  const Curve* best = nullptr;
  std::tuple<bool, bool, std::size_t> best_standing;
  for (const Curve& column : sheet.curves) {
    const bool is_apt =
        heading_has(column, {"zone", "formation", "fm", "surface", "horizon", "marker", "pick",
                             "unit", "member", "facies", "lithofacies", "litho", "lithology",
                             "class", "top", "tops", "name", "strat", "stratigraphy"});
    if (&column == taken.top || &column == taken.base ||
        std::ranges::count(taken.wells, &column) > 0 ||
        (column.words.empty() && (!is_apt || !column.unit.empty() || heading_has(column, {"top"}))))
      continue;
    const std::size_t names = column.words.texts().size();
    const std::tuple standing(is_apt && names != 1, is_apt, names);
    if (best == nullptr || standing > best_standing)
      std::tie(best, best_standing) = std::pair(&column, standing);
  }
  return best;
}

TopsColumns find_tops_columns(const Sheet& sheet, const Options& given, const std::string& target) {
  const CurveIndex index(sheet);
  const auto named = [&](const char* key, const Curve* usual, bool is_needed) {
    const Curve* column = given.has(key) ? index.find(given.text(key)) : usual;
    if (column != nullptr || (!is_needed && !given.has(key))) return column;
    if (given.has(key))
      given[key].refuse("{} has no such column; {}", sheet.file,
                        suggest(given.text(key), names_of(sheet.curves)));
    fail("{}: no column is plainly each zone's {}; give tops.{} one of {:.300}", sheet.file, key,
         key, join(names_of(sheet.curves), "or"));
  };
  TopsColumns columns{};
  for (const Curve& column : sheet.curves) {
    if (is_well_name(column.name) || is_other_well_name(column.name) ||
        heading_has(column, {"well", "uwi", "wellbore", "borehole"}))
      columns.wells.push_back(&column);
  }
  if (given.has("well")) columns.wells = {named("well", nullptr, true)};
  const Curve* top = top_column(sheet);
  columns.top =
      named("top", top != nullptr ? top : depth_column(sheet, {"md", "depth", "dept"}), true);
  const Curve* base = base_column(sheet);
  columns.base = named("base", base == columns.top ? nullptr : base, false);
  const Curve* of_target = target.empty() ? nullptr : index.find(target);
  columns.name =
      named("name", of_target != nullptr ? of_target : zone_column(sheet, columns), true);
  for (const Curve* depths : {columns.top, columns.base}) {
    if (depths == nullptr || depths->words.empty()) continue;
    fail("{}: {} has \"{:.60}\" where a depth should be; correct it, or leave the cell empty",
         sheet.where(depths->words.places()[0].row), depths->name, depths->words.texts()[0]);
  }
  return columns;
}

// "Top Hugin" and "Hugin Fm. Top" begin a zone, and "Hugin Fm. Base" only ends one.
std::string zone_below_pick(const std::string& pick) {
  const std::size_t first = pick.find_first_of(" _");
  if (first == std::string::npos) return pick;
  const std::size_t last = pick.find_last_of(" _");
  if (same_name(pick.substr(last + 1), "top")) return std::string(trim(pick.substr(0, last)));
  if (same_name(pick.substr(0, first), "top")) return std::string(trim(pick.substr(first + 1)));
  return same_name(pick.substr(last + 1), "base") || same_name(pick.substr(0, first), "base")
             ? ""
             : pick;
}

// A zone with no base reaches the next top. One with no name only ends the zone above it.
void close_zones(std::vector<Zone>& zones) {
  std::ranges::stable_sort(zones, {}, &Zone::top);
  double next_top = HUGE_VAL;
  for (std::size_t z = zones.size(); z-- > 0;) {
    if (z + 1 < zones.size() && zones[z + 1].top > zones[z].top) next_top = zones[z + 1].top;
    if (std::isnan(zones[z].base)) zones[z].base = next_top;
  }
  std::erase_if(zones, [](const Zone& zone) { return zone.name.empty(); });
}

}  // namespace

const std::vector<Option>& Tops::options() {
  static const std::vector<Option> declared = with_reading_keys(
      {Option::text("file", Option::kRequired,
                    "the table of tops or intervals, or a pattern for several"),
       Option::text("well", Option::kAbsent, "its column of well names; needless for one well"),
       Option::text("name", Option::kAbsent, "its column of zones or facies"),
       Option::text("top", Option::kAbsent, "its column of their tops, in measured depth"),
       Option::text("base", Option::kAbsent,
                    "that of their bases; with none, each reaches the next top"),
       Option::text("depth_unit", Option::kAbsent, "their unit, if the table does not give it")});
  return declared;
}

Tops::Tops(Sheets sheets, const Options& given, const std::string& target)
    : tables(std::move(sheets)) {
  for (const auto& sheet : tables) read(*sheet, given, target);
  for (OfWell& well : wells_) close_zones(well.zones);
}

void Tops::read(const Sheet& sheet, const Options& given, const std::string& target) {
  if (!sheet.table) fail("{}: tops must be a table or a workbook, not a LAS file", sheet.file);
  if (sheet.rows() == 0) fail("{}: there are no rows of data", sheet.file);
  const TopsColumns columns = find_tops_columns(sheet, given, target);
  heading = columns.name->name;
  notes.insert(notes.end(), sheet.notes.begin(), sheet.notes.end());
  notes.push_back(fmt::format("{}: the zones are named by {}, and reach from {} to {}", sheet.file,
                              heading, columns.top->name,
                              columns.base != nullptr ? columns.base->name : "the next one"));
  const auto texts = [&](const Curve* column) {
    return column_texts(sheet, column - sheet.curves.data());
  };
  std::vector<std::vector<std::string>> well_names;
  std::ranges::transform(columns.wells, std::back_inserter(well_names), texts);
  const std::vector<std::string> zone_names = texts(columns.name);
  const std::string unit = given.has("depth_unit")           ? given.text("depth_unit")
                           : says_no_unit(columns.top->unit) ? ""
                                                             : columns.top->unit;
  if (!unit.empty() && !unit_factor(unit, "m"))
    fail("{}: \"{}\" is no unit of depth; set tops.depth_unit to m or ft", sheet.file, unit);

  std::map<std::vector<std::string>, std::size_t> places;
  std::vector<std::string> names = {fs::path(sheet.file).stem()};
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    std::vector<std::string> own;
    for (const std::vector<std::string>& column : well_names) {
      if (!is_missing_word(column[row])) own.push_back(column[row]);
    }
    // A well is often named only on its first row.
    if (!own.empty()) names = std::move(own);
    std::vector<std::string> keys;
    for (const std::string& text : names) {
      const WellName name(text);
      keys.push_back(name.country + name.key);
    }
    const auto [place, is_new] = places.try_emplace(std::move(keys), wells_.size());
    if (is_new) {
      OfWell& well = wells_.emplace_back(OfWell{"", unit, well_names.empty(), {}});
      for (const std::string& text : names) {
        const WellName name(text);
        if (!name.country.empty()) well.country = name.country;
        by_key_.emplace(name.key, place->second);
      }
    }
    Zone zone{zone_names[row], columns.top->values[row],
              columns.base != nullptr ? columns.base->values[row] : NAN};
    if (std::isnan(zone.top)) continue;
    if (zone.base < zone.top)
      fail(
          "{}: the base, {}, is above the top, {}; correct them, or name the columns of measured "
          "depth with tops.top and tops.base",
          sheet.where(row), zone.base, zone.top);
    if (is_missing_word(zone.name) && !same_name(zone.name, "none")) zone.name.clear();
    if (columns.base == nullptr) zone.name = zone_below_pick(zone.name);
    if (!zone.name.empty())
      zone.name = spellings_.try_emplace(zone_key(zone.name), zone.name).first->second;
    wells_[place->second].zones.push_back(std::move(zone));
  }
}

Zonation Tops::zones_of(const JoinedWell& well, const std::string& unit, bool is_only_well) const {
  std::set<std::size_t> found;
  for (const WellFile& file : well.files) {
    for (const std::string& text : file.well.all_names()) {
      const WellName name(text);
      const auto [first, end] = by_key_.equal_range(name.key);
      for (auto at = first; at != end; ++at) {
        const std::string& country = wells_[at->second].country;
        if (country.empty() || name.country.empty() || country == name.country)
          found.insert(at->second);
      }
    }
  }
  if (is_only_well && wells_.size() == 1 && wells_[0].is_unnamed) found.insert(0);
  std::vector<Zone> zones;
  for (const std::size_t w : found) {
    const double factor = unit_factor(wells_[w].unit, unit).value_or(1);
    for (const Zone& zone : wells_[w].zones)
      zones.push_back({zone.name, zone.top * factor, zone.base * factor});
  }
  return Zonation(std::move(zones));
}

std::set<std::string> Tops::keys_of(const Setting& names) const {
  std::set<std::string> keys;
  for (const Setting& name : names.as_list()) {
    const std::string& key = *keys.insert(zone_key(name.as_text())).first;
    if (spellings_.contains(key)) continue;
    std::vector<std::string> known;
    for (const auto& spelling : spellings_) known.push_back(spelling.second);
    name.refuse("the tops have no zone \"{}\"; {}", name.text, suggest(name.text, known));
  }
  return keys;
}

bool Tops::is_called(const std::string& name) const {
  return same_curve_name(name, "zone") || same_curve_name(name, heading);
}

Sheets take_interval_tables(Sheets& sheets) {
  if (std::ranges::all_of(sheets, [](const auto& sheet) { return sheet->table.has_value(); }))
    return {};
  const auto holds_logs = [](const std::shared_ptr<const Sheet>& sheet) {
    return !sheet->table || top_column(*sheet) == nullptr || base_column(*sheet) == nullptr ||
           std::ranges::any_of(sheet->curves, [](const Curve& curve) {
             return is_depth_name(curve.name) || find_log_kind(curve.name) != nullptr;
           });
  };
  const auto first = std::stable_partition(sheets.begin(), sheets.end(), holds_logs);
  Sheets intervals(first, sheets.end());
  sheets.erase(first, sheets.end());
  return intervals;
}

}  // namespace memeplex
