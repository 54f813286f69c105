#include "wells/data_settings.h"

#include <algorithm>

#include "base/text.h"
#include "tabular/file_patterns.h"
#include "tabular/vocabulary.h"
#include "wells/example_field.h"
#include "wells/known_names.h"

namespace memeplex {

namespace {

std::vector<fs::path> as_seen_from_here(std::vector<fs::path> files) {
  const fs::path here = fs::current_path();
  for (fs::path& file : files) {
    const fs::path nearby = file.lexically_relative(here);
    if (!nearby.string().starts_with("../..")) file = nearby;
  }
  return files;
}

std::vector<fs::path> find_files(const Setting& name, const fs::path& folder) {
  const fs::path pattern = name.as_path(folder);
  std::vector<fs::path> files = files_matching(pattern);
  if (files.empty()) name.refuse("no file matches {}", pattern.string());
  return as_seen_from_here(std::move(files));
}

// The tables in a study's folders that it has not read.
std::vector<fs::path> unread_tables(const DataSettings& study, const fs::path& folder) {
  if (!study.given.has("files")) return {};
  std::vector<fs::path> names, read;
  for (const Setting& name : study.given["files"].as_list()) names.push_back(name.as_path(folder));
  for (const auto& sheet : study.sheets) read.emplace_back(sheet->file);
  if (study.core_sheet) read.emplace_back(study.core_sheet->file);
  for (const auto& table : study.tops ? study.tops->tables : Sheets())
    read.emplace_back(table->file);
  return as_seen_from_here(tables_passed_over(names, read));
}

bool has_curve_called(const Sheet& sheet, const std::string& name) {
  return !CurveIndex(sheet).find_all(name).empty();
}

// A table of intervals beside the logs is read only if the study asks for what they lack, so that
// a stray one changes nothing.
Sheets wanted_intervals(const DataSettings& study, const fs::path& folder) {
  const Options& given = study.given;
  const std::vector<fs::path> files = unread_tables(study, folder);
  if (files.empty()) return {};
  std::vector<Setting> absent;
  if (given.has("inputs")) absent = given["inputs"].as_list();
  std::ranges::copy(read_categorical(given), std::back_inserter(absent));
  if (!given.has("core")) std::ranges::copy(given["target"].as_list(), std::back_inserter(absent));
  std::erase_if(absent, [&](const Setting& curve) {
    const std::string& name = curve.as_text();
    return is_depth_name(name) || find_log_kind(name) != nullptr ||
           !read_aliases(given, name).empty() ||
           std::ranges::any_of(study.sheets,
                               [&](const auto& sheet) { return has_curve_called(*sheet, name); });
  });
  if (absent.empty() && !given.has("zones")) return {};
  Refusals of_other_tables;
  Sheets all = read_files(files, read_options(given), of_other_tables);
  all.insert(all.end(), study.sheets.begin(), study.sheets.end());
  const Sheets intervals = take_interval_tables(all);
  Sheets named;
  std::ranges::copy_if(intervals, std::back_inserter(named), [&](const auto& table) {
    return std::ranges::any_of(
        absent, [&](const Setting& curve) { return has_curve_called(*table, curve.text); });
  });
  return named.empty() ? intervals : named;
}

const std::vector<Setting>& keys_of(const Setting& map, const char* example) {
  if (!map.is_map()) map.refuse("must be a map, such as {}", example);
  return map.items;
}

Options with_target(Setting data, const Setting& target) {
  data.put("target", target);
  return {data, DataSettings::options(), "data"};
}

std::vector<std::string> read_targets(const Options& data, bool classifies) {
  constexpr std::size_t kMostTargets = 50;
  const Setting& given = data["target"];
  std::vector<std::string> targets;
  for (const Setting& target : given.as_list()) {
    const auto is_same = [&](const std::string& one) { return same_curve_name(one, target.text); };
    if (std::ranges::any_of(targets, is_same)) target.refuse("is listed twice");
    targets.push_back(target.as_text());
    if (targets.size() > kMostTargets)
      given.refuse("has more than the limit of {}", counted(kMostTargets, "target"));
  }
  if (targets.empty()) given.refuse("must name a curve");
  if (targets.size() > 1 && classifies)
    given.refuse("a classification has one target; make a study for each");
  if (targets.size() > 1 && data.text("quantity") == "porosity")
    data["quantity"].refuse("would apply to every target; give the porosity a study of its own");
  if (!data.has("scale") || !data["scale"].is_map()) return targets;
  for (const Setting& entry : data["scale"].items) {
    const auto is_same = [&](const std::string& one) { return same_name(one, entry.name); };
    if (std::ranges::none_of(targets, is_same))
      entry.refuse("is no target; {}", suggest(entry.name, targets));
  }
  return targets;
}

}  // namespace

const std::vector<Option>& DataSettings::options() {
  const auto list = [](const char* name, const char* range, const char* help) {
    return Option::structured(name, Option::kAbsent, range, help);
  };
  static const std::vector<Option> declared = with_reading_keys(
      {list("files", "a list", "LAS files or tables: names, patterns or folders"),
       Option::flag("example", false, "use the synthetic example field in place of files"),
       Option::structured("target", Option::kRequired, "a name, or a list",
                          "the curve to predict; a regression may have several"),
       list("inputs", "a list",
            "curves, columns of text, zone or the depth; by default the raw logs and measured "
            "columns that most wells "
            "have"),
       list("ignore", "a list", "curves to leave out of that default"),
       list("categorical", "a list",
            "further inputs whose numbers are labels, such as facies codes"),
       Option::flag("complete_rows", false, "use only the rows that have every input"),
       list("core", "a map; see `memeplex list core`", "a separate table that holds the target"),
       list("tops", "a map; see `memeplex list tops`",
            "a table of formation tops or facies intervals"),
       list("zones", "a list", "the zones of those tops to use"),
       Option::text("well", Option::kAbsent, "the column of a table that names the well"),
       Option::text("depth", Option::kAbsent, "the column of a table that holds the depth"),
       list("aliases", "{CURVE: [NAME, ...]}", "other names of a curve"),
       list("units", "{CURVE: UNIT} or {CURVE: {WELL: UNIT}}",
            "true units, where labels are wrong or absent"),
       list("intervals", "[TOP, BASE], a list of them, or a map by well", "the depths to use"),
       Option::choice("quantity", {"auto", "porosity", "other"},
                      "what the target is, if its name does not tell"),
       list("scale", "auto, log or linear, or a map by target",
            "on which the target is learnt and scored; by default log for a permeability or a "
            "resistivity"),
       Option::number("matrix_density", "2.65", 1.5, 6, "for the density formula, in g/cm3"),
       Option::number("fluid_density", "1", 0, 1.4, "for the density formula, in g/cm3"),
       Option::choice("decimal", {"auto", "point", "comma"}, "the decimal mark of tables")});
  return declared;
}

const std::vector<Option>& DataSettings::core_options() {
  static const std::vector<Option> declared = with_reading_keys(
      {Option::text("file", Option::kRequired, "the table of plugs"),
       Option::text("depth", Option::kAbsent, "its column of depths"),
       Option::text("depth_unit", Option::kAbsent, "their unit, if the table does not give it"),
       Option::text("well", Option::kAbsent, "its column of well names; needless for one well"),
       Option::structured(
           "shift", Option::kAbsent, "a number or auto, or a map by well",
           "added to plug depths, in their own unit; auto matches each core to the logs"),
       Option::number(
           "tolerance", Option::kAbsent, 0, 1e6,
           "farthest a plug may lie from a log sample, in that unit; by default one step")});
  return declared;
}

std::string optional_text(const Options& options, const char* name) {
  return options.has(name) ? options.text(name) : "";
}

FileHints read_hints(const Options& data) {
  FileHints hints{optional_text(data, "well"), optional_text(data, "depth")};
  if (!data.has("units")) return hints;
  for (const Setting& curve : keys_of(data["units"], "{NPHI: \"%\"}")) {
    if (!curve.is_map()) hints.units[curve.name][""] = curve.as_text();
    for (const Setting& well : curve.items) hints.units[curve.name][well.name] = well.as_text();
  }
  return hints;
}

ReadOptions read_options(const Options& data) {
  return reading_keys_of(data, {decimal_mark_named(data.text("decimal"))});
}

std::vector<std::string> read_aliases(const Options& data, const std::string& name) {
  std::vector<std::string> aliases;
  if (!data.has("aliases")) return aliases;
  for (const Setting& curve : keys_of(data["aliases"], "{RHOB: [ZDEN2]}")) {
    if (!same_curve_name(curve.name, name)) continue;
    for (const Setting& alias : curve.as_list()) aliases.push_back(alias.as_text());
  }
  return aliases;
}

std::vector<Setting> read_categorical(const Options& data) {
  if (!data.has("categorical")) return {};
  const Setting& names = data["categorical"];
  return names.is_list() ? names.items : names.as_list();
}

bool is_listed_as_categorical(const Options& data, const std::string& name) {
  return std::ranges::any_of(read_categorical(data), [&](const Setting& listed) {
    return same_curve_name(listed.as_text(), name);
  });
}

bool is_porosity_target(const Options& data, const std::string& name) {
  const std::string& quantity = data.text("quantity");
  return quantity == "porosity" || (quantity == "auto" && is_porosity_name(name));
}

bool has_rival(const Options& data, const std::string& name) {
  const LogKind* kind = find_log_kind(name);
  if (kind == nullptr || !data.has("inputs")) return false;
  std::vector<Setting> named = data["inputs"].as_list();
  if (!data.has("core")) std::ranges::copy(data["target"].as_list(), std::back_inserter(named));
  return std::ranges::any_of(named, [&](const Setting& other) {
    return find_log_kind(other.as_text()) == kind && !same_curve_name(other.text, name);
  });
}

void check_curve_settings(const Setting& data, const std::vector<Well>& parts,
                          const std::vector<std::string>& variables) {
  const Setting* aliases = data.find("aliases");
  const Setting* units = data.find("units");
  if (aliases == nullptr && units == nullptr) return;
  KnownNames known;
  for (const std::string& name : variables) known.add_variable(name);
  std::set<const Sheet*> sheets;
  for (const Well& well : parts) {
    if (sheets.insert(well.sheet.get()).second) known.add_curves(*well.sheet);
    known.add_well(well);
  }
  if (aliases != nullptr) {
    for (const Setting& curve : aliases->items) known.check_aliases(curve);
  }
  if (units != nullptr) {
    for (const Setting& curve : units->items) known.check_units(curve);
  }
}

Sheets read_files(const std::vector<fs::path>& files, const ReadOptions& options,
                  Refusals& refusals) {
  Sheets sheets;
  for (const fs::path& file : files)
    refusals.attempt(
        [&] { sheets.push_back(std::make_shared<const Sheet>(read_sheet(file, options))); });
  return sheets;
}

Tops tops_in(Sheets tables, const Options& data) {
  Setting given = data.has("tops") ? data["tops"] : Setting::map();
  if (!data.has("tops")) given.put("file", Setting::of(tables[0]->file));
  return {std::move(tables), Options(given, Tops::options(), "tops"),
          data.has("core") ? "" : data.text("target")};
}

std::optional<Tops> read_tops(const Options& data, const fs::path& folder, Sheets intervals) {
  if (!data.has("tops"))
    return intervals.empty() ? std::nullopt : std::optional(tops_in(std::move(intervals), data));
  const Options given(data["tops"], Tops::options(), "tops");
  Refusals refusals;
  Sheets tables = read_files(find_files(given["file"], folder),
                             reading_keys_of(given, read_options(data)), refusals);
  refusals.raise();
  return tops_in(std::move(tables), data);
}

DataSettings::DataSettings(const Setting& data, const fs::path& folder, TargetType what)
    : classifies(what == TargetType::kCategorical),
      given(data, options(), "data"),
      all_targets(read_targets(given, classifies)),
      hints(read_hints(given)) {
  if (all_targets.size() == 1) given = with_target(given.all(), given["target"].as_list()[0]);
  if (given.flag("example") == given.has("files"))
    data.refuse("needs either files, or example: true");
  if (given.has("files")) {
    std::vector<fs::path> files;
    std::set<fs::path> seen;
    for (const Setting& name : given["files"].as_list()) {
      for (const fs::path& file : find_files(name, folder)) {
        if (seen.insert(file).second) files.push_back(file);
      }
    }
    sheets = read_files(files, read_options(given), refusals);
  } else {
    for (const Sheet& well : example_field()) sheets.push_back(std::make_shared<const Sheet>(well));
  }
  const bool has_tables = refusals.attempt([&] {
    tops = read_tops(given, folder, take_interval_tables(sheets));
    if (!tops) tops = read_tops(given, folder, wanted_intervals(*this, folder));
    if (given.has("zones") && !tops)
      given["zones"].refuse("needs tops, as in tops: {{file: tops.csv}}");
    if (!given.has("core")) return;
    core.emplace(given["core"], core_options(), "core");
    const std::vector<fs::path> files = find_files((*core)["file"], folder);
    if (files.size() > 1)
      (*core)["file"].refuse("matches {}; name one", counted(files.size(), "file"));
    core_sheet = std::make_shared<const Sheet>(
        read_sheet(files[0], reading_keys_of(*core, read_options(given))));
  });
  if (!has_tables || sheets.empty()) refusals.raise();
  if (sheets.empty()) given["files"].refuse("must name a file");
  const std::vector<fs::path> unread = unread_tables(*this, folder);
  if (unread.empty()) return;
  Sheet first = *sheets[0];
  std::ranges::transform(unread, std::back_inserter(first.notes), passed_over_note);
  sheets[0] = std::make_shared<const Sheet>(std::move(first));
}

std::vector<DataSettings> DataSettings::by_target() const {
  std::vector<DataSettings> all(all_targets.size(), *this);
  const std::vector<Setting> targets = given["target"].as_list();
  for (std::size_t t = 0; t < all.size(); ++t) all[t].given = with_target(given.all(), targets[t]);
  return all;
}

Variable DataSettings::variable(const std::string& name) const {
  if (tops && tops->is_called(name)) return {name, {}, Variable::kZone};
  const bool is_depth = is_depth_name(name) ||
                        (!hints.depth_column.empty() && same_curve_name(name, hints.depth_column));
  return {.name = name,
          .aliases = read_aliases(given, name),
          .role = is_depth ? Variable::kDepth : Variable::kLog,
          .is_one_run = has_rival(given, name)};
}

}  // namespace memeplex
