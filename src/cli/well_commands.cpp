// The commands that read or write well files.

#include <set>

#include "base/text.h"
#include "cli/commands.h"
#include "memeplex/memeplex.h"
#include "runtime/console.h"
#include "simd/processor.h"
#include "studies/fits/predictor.h"
#include "tabular/file_patterns.h"
#include "tabular/writers.h"
#include "wells/data_settings.h"
#include "wells/dataset.h"
#include "wells/example_field.h"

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

std::vector<fs::path> with_folders_opened(const std::vector<fs::path>& names) {
  std::vector<fs::path> wells;
  for (const fs::path& name : names) {
    const std::vector<fs::path> files =
        fs::is_directory(name) ? files_matching(name) : std::vector{name};
    if (files.empty()) fail("{}: has no LAS or CSV files", name.string());
    wells.insert(wells.end(), files.begin(), files.end());
  }
  return wells;
}

void check_destinations(const std::vector<fs::path>& wells, const fs::path& folder) {
  std::set<fs::path> names;
  for (const fs::path& well : wells) {
    const fs::path destination = folder / well.filename();
    if (!names.insert(well.filename()).second)
      fail("two wells would both be written to {}; predict them into separate folders",
           destination.string());
    std::error_code absent;
    if (fs::equivalent(well, destination, absent))
      fail("{}: would be overwritten; give -o another folder", well.string());
  }
}

}  // namespace

int predict_command(const PredictOptions& options) {
  use_vector_target_from_environment();
  const std::vector<fs::path> wells = with_folders_opened(options.wells);
  check_destinations(wells, options.folder);
  const Results results = load(options.results);
  const Predictor predictor(results, options.model, options.overrides);
  predictor.check_overrides(wells);
  if (!predictor.warning().empty()) warn(predictor.warning() + "; --model chooses another");
  if (predictor.synthetic())
    warn(predictor.label() +
         " was trained on synthetic data, so its predictions are only an example");
  int status = kSuccess;
  for (const fs::path& well : wells) {
    // One bad file does not hold up the others.
    try {
      const Prediction prediction = predictor.apply(well);
      const fs::path destination = options.folder / well.filename();
      for (const std::string& note : condense_notes(prediction.notes)) say("note: " + note);
      results.manifest().require_no_input(destination);
      write_new_file(destination, prediction.file, options.fresh);
      fmt::print("{}: {} predicts {} of {}; {} outside its training range\n",
                 printable(destination.string()), predictor.label(), prediction.predicted,
                 counted(prediction.rows, "row"), prediction.flagged);
    } catch (const Error& error) {
      say(fmt::format("error: {}", error.what()));
      status = kFailure;
    }
  }
  return status;
}

int example_command(const fs::path& folder) {
  for (const Sheet& well : example_field()) {
    write_new_file(folder / well.file, to_las(well), false);
    fmt::print("{} (synthetic)\n", printable((folder / well.file).string()));
  }
  return kSuccess;
}

}  // namespace memeplex
