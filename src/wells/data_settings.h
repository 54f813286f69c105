#pragma once

#include "base/options.h"
#include "tabular/readers.h"
#include "wells/wells.h"

namespace memeplex {

enum class TargetType { kContinuous, kCategorical };

// The `data` of a study, checked, with its files read.
struct DataSettings {
  static const std::vector<Option>& options();
  static const std::vector<Option>& core_options();

  DataSettings(const Setting& data, const fs::path& folder,
               TargetType what = TargetType::kContinuous);

  // With the user's aliases.
  Variable variable(const std::string& name) const;

  bool classifies;
  Options given;
  std::optional<Options> core;
  FileHints hints;
  std::vector<std::shared_ptr<const Sheet>> sheets;
  std::shared_ptr<const Sheet> core_sheet;
};

// Empty if it is absent.
std::string optional_text(const Options& options, const char* name);

// The parts of `data` that apply to any file, such as one to predict in.
FileHints read_hints(const Options& data);
ReadOptions read_options(const Options& data);
std::vector<std::string> read_aliases(const Options& data, const std::string& name);

}  // namespace memeplex
