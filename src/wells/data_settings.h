#pragma once

#include "base/options.h"
#include "tabular/readers.h"
#include "wells/tops.h"

namespace memeplex {

enum class TargetType { kContinuous, kCategorical };

// The `data` of a study, checked, with its files read.
struct DataSettings {
  static const std::vector<Option>& options();
  static const std::vector<Option>& core_options();

  DataSettings(const Setting& data, const fs::path& folder,
               TargetType what = TargetType::kContinuous);

  // These settings once for each target, as if it were the only one but for `all_targets`.
  std::vector<DataSettings> by_target() const;
  // With the user's aliases.
  Variable variable(const std::string& name) const;

  bool classifies;
  Options given;
  std::vector<std::string> all_targets;  // of the study
  std::optional<Options> core;
  FileHints hints;
  Sheets sheets;
  std::shared_ptr<const Sheet> core_sheet;
  std::optional<Tops> tops;
  Refusals refusals;  // of files that cannot be read, to be named with those that cannot be used
};

// Empty if it is absent.
std::string optional_text(const Options& options, const char* name);

// The parts of `data` that apply to any file, such as one to predict in.
FileHints read_hints(const Options& data);
ReadOptions read_options(const Options& data);
std::vector<std::string> read_aliases(const Options& data, const std::string& name);
// The curves whose numbers are labels.
std::vector<Setting> read_categorical(const Options& data);
bool is_listed_as_categorical(const Options& data, const std::string& name);
bool is_porosity_target(const Options& data, const std::string& name);
// See Variable::is_one_run.
bool has_rival(const Options& data, const std::string& name);

// Refuses a name under `aliases` or `units` that is neither in these files nor among `variables`.
void check_curve_settings(const Setting& data, const std::vector<Well>& parts,
                          const std::vector<std::string>& variables);

// Those files that can be read.
Sheets read_files(const std::vector<fs::path>& files, const ReadOptions& options,
                  Refusals& refusals);
Tops tops_in(Sheets tables, const Options& data);
// From the files that `data` names, or else from the `intervals` that came among the logs.
std::optional<Tops> read_tops(const Options& data, const fs::path& folder, Sheets intervals);

}  // namespace memeplex
