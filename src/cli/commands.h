#pragma once

#include <string>
#include <vector>

#include "runtime/job.h"
#include "studies/benchmark/selection.h"

namespace memeplex {

enum ExitStatus {
  kSuccess = 0,
  kFailure = 1,
  kBadUsage = 2,
  kStopped = 75,  // EX_TEMPFAIL: the same command goes on
};

// An error that lists several problems has each on an indented line of its own.
void say_error(const std::string& message);

// `shard` is "I/N", or empty.
int run_command(JobOptions options, const std::string& shard);

struct ReportOptions {
  fs::path results;
  std::string table;  // by default the study's main ones
  std::string format = "text";
  std::string layout;  // by default the papers' for Markdown and LaTeX
  std::string control;
  Selection selection;
  std::vector<std::string> statistics;
  std::string label;  // of the LaTeX tables; by default the file's stem
  fs::path html, figures, ioh;
  std::size_t most_panels = 12;
  bool fresh = false;
};

int report_command(const ReportOptions& options);

// Prints the main tables and any warning, and says whether every run failed.
int show_results(const Results& results);

int merge_command(const std::vector<fs::path>& parts, const fs::path& output, bool partial,
                  bool fresh);

struct PredictOptions {
  fs::path results;
  std::vector<fs::path> wells;
  fs::path folder;
  fs::path figures;
  std::string model;
  std::vector<std::string> overrides;
  bool fresh = false;
};

int predict_command(const PredictOptions& options);

struct JoinOptions {
  std::vector<fs::path> files;
  fs::path folder;
  std::vector<std::string> overrides;
  double step = 0;  // 0 keeps the files' own depths
  bool fresh = false;
};

int join_command(const JoinOptions& options);

struct InspectOptions {
  std::vector<fs::path> files;
  bool as_csv = false;
  std::string decimal, encoding, sheet, separator, well, depth;
  std::uint32_t header = 0;
};

int inspect_command(const InspectOptions& options);

int example_command(const fs::path& folder);

int list_command(const std::string& name);

// Prints docs/options.md.
int reference_command();

}  // namespace memeplex
