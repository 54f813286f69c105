// The commands that read or write well files.

#include <set>

#include "base/text.h"
#include "base/yaml.h"
#include "cli/commands.h"
#include "memeplex/jobs.h"
#include "render/drawing.h"
#include "render/markup.h"
#include "runtime/console.h"
#include "simd/processor.h"
#include "studies/fits/predicted_logs.h"
#include "studies/fits/predictor.h"
#include "tabular/file_patterns.h"
#include "tabular/writers.h"
#include "wells/data_settings.h"
#include "wells/dataset.h"
#include "wells/example_field.h"
#include "wells/joined_sheet.h"

namespace memeplex {
namespace {

void write_new_file(const fs::path& path, const std::string& text, bool fresh) {
  if (!fresh && fs::exists(path)) {
    if (read_file(path) == text) return;
    fail("{}: exists, with other contents; choose another folder, or replace it with --fresh",
         path.string());
  }
  put_file(path, text);
}

std::vector<fs::path> with_folders_opened(const std::vector<fs::path>& names,
                                          const std::vector<std::string>& overrides) {
  std::vector<fs::path> wells;
  for (const fs::path& name : names) {
    const std::vector<fs::path> files =
        fs::is_directory(name) ? files_matching(name) : std::vector{name};
    if (files.empty()) fail("{}: has no LAS or CSV files", name.string());
    wells.insert(wells.end(), files.begin(), files.end());
  }
  for (const fs::path& table : tables_passed_over(names, wells)) {
    const auto names_it = [&](const std::string& assignment) {
      return assignment.find(table.filename().string()) != std::string::npos;
    };
    if (std::ranges::none_of(overrides, names_it)) say("note: " + passed_over_note(table));
  }
  return wells;
}

// A workbook's sheet is written as CSV.
fs::path predicted_name(const fs::path& well) {
  return lower_case(well.extension().string()).starts_with(".xls")
             ? well.filename().replace_extension(".csv")
             : well.filename();
}

void check_destinations(const std::vector<fs::path>& wells, const fs::path& folder) {
  std::set<fs::path> names;
  for (const fs::path& well : wells) {
    const fs::path destination = folder / predicted_name(well);
    if (!names.insert(destination).second)
      fail("two wells would both be written to {}; predict them into separate folders",
           destination.string());
    std::error_code absent;
    if (fs::equivalent(well, destination, absent))
      fail("{}: would be overwritten; give -o another folder", well.string());
  }
}

// Gives each well a file of its own, which is none of the `inputs`.
class WellFileNames {
 public:
  WellFileNames(const std::vector<fs::path>& inputs, fs::path folder) : folder_(std::move(folder)) {
    for (const fs::path& input : inputs) inputs_.insert(fs::weakly_canonical(input));
  }

  fs::path take(const std::string& well) {
    std::string stem = printable(well).substr(0, 200);
    std::ranges::replace_if(
        stem, [](char c) { return c >= 0 && std::isalnum(c) == 0 && c != '-'; }, '_');
    if (stem.starts_with('-')) stem[0] = '_';
    std::string name = stem;
    for (int copy = 2; !taken_.insert(lower_case(name)).second; ++copy)
      name = fmt::format("{}_{}", stem, copy);
    fs::path file = folder_ / (name + ".las");
    if (inputs_.contains(fs::weakly_canonical(file)))
      fail("{}: would be overwritten; give -o another folder", file.string());
    return file;
  }

 private:
  fs::path folder_;
  std::set<fs::path> inputs_;
  std::set<std::string> taken_;
};

void say_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : condense_notes(notes)) say("note: " + note);
}

int report_refusals(const Refusals& refusals) {
  for (const std::string& message : refusals.messages()) say_error(message);
  return refusals.messages().empty() ? kSuccess : kFailure;
}

void write_logs(const PredictedLogs& logs, const Manifest& study, bool synthetic,
                const std::vector<fs::path>& wells, const PredictOptions& options) {
  std::vector<Figure> figures = logs.figures();
  if (figures.empty()) return;
  FileNames names;
  for (Figure& figure : figures) {
    figure.name = names.unique(figure.name);
    if (synthetic) figure.stamp = "trained on synthetic data";
  }
  OutputFiles files = figure_sources(figures);
  Images images = draw_figures(figures, files, {"svg", "png", "pdf"});
  if (!images.warning.empty()) warn(images.warning);
  const bool are_drawn = !images.files.empty();
  files.merge(images.files);
  std::set<fs::path> taken;
  for (const fs::path& well : wells)
    taken.insert(
        {fs::weakly_canonical(well), fs::weakly_canonical(options.folder / predicted_name(well))});
  for (const auto& file : files) {
    const fs::path path = options.figures / file.first;
    study.require_no_input(path);
    if (taken.contains(fs::weakly_canonical(path)))
      fail("{}: would be overwritten; give --figures another folder", path.string());
  }
  write_output_files(options.figures, files, options.fresh);
  say(fmt::format("wrote {}{} to {}", are_drawn ? "" : "the data and scripts of ",
                  counted(figures.size(), "composite log"), options.figures.string()));
  if (logs.passed_over() > 0) {
    warn(
        fmt::format("--figures draws at most {} at a time; predict the other {} apart to draw them",
                    counted(PredictedLogs::kMostWells, "well"), logs.passed_over()));
  }
}

}  // namespace

int predict_command(const PredictOptions& options) {
  use_vector_target_from_environment();
  const std::vector<fs::path> wells = with_folders_opened(options.wells, options.overrides);
  check_destinations(wells, options.folder);
  const Results results = load(options.results);
  const Predictor predictor(results, options.model, options.overrides);
  if (!predictor.warning().empty()) warn(predictor.warning() + "; --model chooses another");
  if (predictor.synthetic())
    warn(predictor.label() +
         " was trained on synthetic data, so its predictions are only an example");
  Refusals refusals;
  const auto write = [&](const fs::path& well, const Prediction& prediction) {
    const fs::path destination = options.folder / predicted_name(well);
    say_notes(prediction.notes);
    results.manifest().require_no_input(destination);
    write_new_file(destination, prediction.file, options.fresh);
    fmt::print("{}: {} predicts {} of {}; {} outside its training range\n",
               printable(destination.string()), predictor.label(), prediction.predicted,
               counted(prediction.rows, "row"), prediction.flagged);
  };
  PredictedLogs logs;
  predictor.apply(wells, refusals, write, options.figures.empty() ? nullptr : &logs);
  std::fflush(stdout);
  refusals.attempt(
      [&] { write_logs(logs, results.manifest(), predictor.synthetic(), wells, options); });
  return report_refusals(refusals);
}

int join_command(const JoinOptions& options) {
  Setting settings = parse_yaml("data: {target: ''}", "join");
  for (const std::string& assignment : options.overrides) {
    if (!lower_case(assignment).starts_with("data."))
      fail("--set {}: only data settings apply here, such as data.aliases.RHOB=ZDEN", assignment);
    apply_override(settings, assignment);
  }
  const Options data(settings.at("data"), DataSettings::options(), "data");
  FileHints hints = read_hints(data);
  const std::vector<fs::path> files = with_folders_opened(options.files, options.overrides);
  Refusals refusals;
  Sheets sheets = read_files(files, read_options(data), refusals);
  const std::optional<Tops> tops = read_tops(data, {}, take_interval_tables(sheets));
  std::vector<std::string> notes = tops ? tops->notes : std::vector<std::string>();
  for (const auto& sheet : sheets)
    notes.insert(notes.end(), sheet->notes.begin(), sheet->notes.end());
  FieldFiles field(
      sheets, [&](const Sheet&) { return hints; }, notes, refusals);
  if (!field.parts.empty()) check_curve_settings(data.all(), field.parts, {});
  std::vector<JoinedWell> wells;
  Variable depth{"depth", {}, Variable::kDepth};
  for (const std::vector<std::size_t>& parts : field.wells) {
    refusals.attempt([&] {
      Refusals of_depths;
      std::vector<Well> own;
      own.reserve(parts.size());
      for (const std::size_t part : parts) own.push_back(std::move(field.parts[part]));
      JoinedWell well(CurveReader{hints, notes, of_depths}.with_depths(std::move(own), depth));
      of_depths.raise();
      note_joining(well, notes);
      if (tops) well.zones = tops->zones_of(well, depth.unit, field.wells.size() == 1);
      if (tops && well.zones.zones().empty()) notes.push_back(well.name + ": has no tops");
      wells.push_back(std::move(well));
    });
  }
  FieldScales scales(wells, depth.unit, data);
  WellFileNames names(files, options.folder);
  for (const JoinedWell& well : wells) {
    refusals.attempt([&] {
      Sheet sheet = joined_sheet(well, scales, options.step, data, notes);
      const std::string size = fmt::format("{} of {}", counted(sheet.rows(), "row"),
                                           counted(sheet.curves.size(), "curve"));
      const fs::path destination = names.take(well.name);
      write_new_file(destination, to_las(std::move(sheet), notes), options.fresh);
      fmt::print("{}: {}, from {}\n", printable(destination.string()), size,
                 counted(well.files.size(), "file"));
    });
  }
  std::fflush(stdout);
  say_notes(notes);
  return report_refusals(refusals);
}

int example_command(const fs::path& folder) {
  for (const Sheet& well : example_field()) {
    write_new_file(folder / well.file, to_las(well), false);
    fmt::print("{} (synthetic)\n", printable((folder / well.file).string()));
  }
  return kSuccess;
}

}  // namespace memeplex
