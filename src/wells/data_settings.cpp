#include "wells/data_settings.h"

#include <algorithm>

#include "base/text.h"
#include "tabular/file_patterns.h"
#include "tabular/vocabulary.h"
#include "wells/example_field.h"

namespace memeplex {

namespace {

std::vector<fs::path> find_files(const Setting& name, const fs::path& folder) {
  const fs::path pattern = name.as_path(folder);
  std::vector<fs::path> files = files_matching(pattern);
  if (files.empty()) name.refuse("no file matches {}", pattern.string());
  for (fs::path& file : files) {
    const fs::path nearby = file.lexically_relative(fs::current_path());
    if (!nearby.string().starts_with("../..")) file = nearby;
  }
  return files;
}

const std::vector<Setting>& keys_of(const Setting& map, const char* example) {
  if (!map.is_map()) map.refuse("must be a map, such as {}", example);
  return map.items;
}

}  // namespace

const std::vector<Option>& DataSettings::options() {
  const auto list = [](const char* name, const char* range, const char* help) {
    return Option::structured(name, Option::kAbsent, range, help);
  };
  static const std::vector<Option> declared = with_reading_keys(
      {list("files", "a list", "LAS files or tables: names, patterns or folders"),
       Option::flag("example", false, "use the synthetic example field in place of files"),
       Option::text("target", Option::kRequired, "the curve to predict"),
       list("inputs", "a list",
            "curves, or the depth; by default the raw logs that most wells have"),
       list("ignore", "a list", "curves to leave out of that default"),
       list("core", "a map; see `memeplex list core`", "a separate table that holds the target"),
       Option::text("well", Option::kAbsent, "the column of a table that names the well"),
       Option::text("depth", Option::kAbsent, "the column of a table that holds the depth"),
       list("aliases", "{CURVE: [NAME, ...]}", "other names of a curve"),
       list("units", "{CURVE: UNIT} or {CURVE: {WELL: UNIT}}",
            "true units, where labels are wrong or absent"),
       list("intervals", "[TOP, BASE], a list of them, or a map by well", "the depths to use"),
       Option::choice("quantity", {"auto", "porosity", "other"},
                      "what the target is, if its name does not tell"),
       Option::number("matrix_density", "2.65", 1.5, 6, "for the density formula, in g/cm3"),
       Option::number("fluid_density", "1", 0, 1.4, "for the density formula, in g/cm3"),
       Option::choice("decimal", {"auto", "point", "comma"}, "the decimal mark of tables")});
  return declared;
}

const std::vector<Option>& DataSettings::core_options() {
  static const std::vector<Option> declared = {
      Option::text("file", Option::kRequired, "the table of plugs"),
      Option::text("depth", Option::kAbsent, "its column of depths"),
      Option::text("depth_unit", Option::kAbsent, "their unit, if the table does not give it"),
      Option::text("well", Option::kAbsent, "its column of well names; needless for one well"),
      Option::structured("shift", Option::kAbsent, "a number, or a map by well",
                         "added to plug depths, in their own unit"),
      Option::number(
          "tolerance", Option::kAbsent, 0, 1e6,
          "farthest a plug may lie from a log sample, in that unit; by default one step")};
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

DataSettings::DataSettings(const Setting& data, const fs::path& folder, TargetType what)
    : classifies(what == TargetType::kCategorical),
      given(data, options(), "data"),
      hints(read_hints(given)) {
  const auto read = [&](const fs::path& file) {
    return std::make_shared<const Sheet>(read_sheet(file, read_options(given)));
  };
  if (given.flag("example") == given.has("files"))
    data.refuse("needs either files, or example: true");
  if (given.has("files")) {
    std::vector<fs::path> seen;
    for (const Setting& name : given["files"].as_list()) {
      for (const fs::path& file : find_files(name, folder)) {
        if (std::ranges::count(seen, file) == 0) sheets.push_back(read(seen.emplace_back(file)));
      }
    }
  } else {
    for (const Sheet& well : example_field()) sheets.push_back(std::make_shared<const Sheet>(well));
  }
  if (!given.has("core")) return;
  core.emplace(given["core"], core_options(), "core");
  const std::vector<fs::path> files = find_files((*core)["file"], folder);
  if (files.size() > 1)
    (*core)["file"].refuse("matches {}; name one", counted(files.size(), "file"));
  core_sheet = read(files[0]);
}

Variable DataSettings::variable(const std::string& name) const {
  const bool is_depth = is_depth_name(name) ||
                        (!hints.depth_column.empty() && same_curve_name(name, hints.depth_column));
  return {name, read_aliases(given, name), is_depth ? Variable::kDepth : Variable::kLog};
}

}  // namespace memeplex
